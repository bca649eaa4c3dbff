#include "server/web/pages/stats_page.h"

#include "protocol/view/glyph.h"
#include "scores/reports/statistics.h"
#include "server/web/pages/layout.h"

/* From 0. */
static int worst_level(const struct death_count *count)
{
    int worst = 0;

    for (int level = 1; level < STATISTICS_LEVELS; level++)
        if (count->by_level[level] > count->by_level[worst])
            worst = level;
    return worst;
}

static int worst_killer(const struct statistics *statistics, int level)
{
    const struct death_count *worst = statistics->killers;

    for (int i = 1; i < statistics->killer_count; i++)
        if (statistics->killers[i].by_level[level] > worst->by_level[level])
            worst = &statistics->killers[i];
    return worst->killer;
}

/* The number, and a bar that is full for `most`. */
static void write_deaths(struct evbuffer *out, int64_t deaths, int64_t most)
{
    html(out, "<td class=\"number\">%jd</td>", deaths);
    html(out, "<td class=\"bar\"><svg aria-hidden=\"true\"><rect width=\"%jd%%\" height=\"100%%\"/></svg></td>",
         (deaths * 100 + most - 1) / most);
}

static void write_killer(struct evbuffer *out, int killer)
{
    char glyph[] = {(char)(glyph_is_monster(killer) ? killer : GLYPH_FLOOR), '\0'};

    html(out, "<td class=\"killer\"><b class=\"r%d\" aria-hidden=\"true\">%s</b> %s</td>", ROLE_MONSTER, glyph,
         killer_name(killer));
}

static void write_killers(struct evbuffer *out, const struct statistics *statistics)
{
    static const struct heading headings[] = {{"Killer", ""}, {"Deaths", "number"}, {0}, {"Worst level", "number"}};

    layout_open_panel(out, "What kills", false);
    html_open_table(out, headings, COUNT_OF(headings));
    for (const struct death_count *count = statistics->killers; count < statistics->killers + statistics->killer_count;
         count++) {
        html(out, "<tr>");
        write_killer(out, count->killer);
        write_deaths(out, count->deaths, statistics->killers[0].deaths);
        html(out, "<td class=\"number\">%d</td></tr>\n", worst_level(count) + 1);
    }
    html_close_table(out);
    layout_close_panel(out);
}

static void write_levels(struct evbuffer *out, const struct statistics *statistics)
{
    static const struct heading headings[] = {{"Level", "number"}, {"Deaths", "number"}, {0}, {"Worst killer", ""}};
    const int64_t *deaths = statistics->all.by_level;

    layout_open_panel(out, "And where", false);
    html_open_table(out, headings, COUNT_OF(headings));
    for (int level = 0; level < STATISTICS_LEVELS; level++) {
        if (deaths[level] == 0)
            continue;
        html(out, "<tr><td class=\"number\">%d%s</td>", level + 1, level == STATISTICS_LEVELS - 1 ? "+" : "");
        write_deaths(out, deaths[level], deaths[worst_level(&statistics->all)]);
        write_killer(out, worst_killer(statistics, level));
        html(out, "</tr>\n");
    }
    html_close_table(out);
    layout_close_panel(out);
}

void stats_page_render(struct render_job *render, struct database *database)
{
    struct evbuffer *out = render->response.body;
    struct statistics statistics;

    statistics_read(database, &statistics);
    const struct fact facts[] = {{"Ranked games", statistics.games, false},
                                 {"Deaths", statistics.all.deaths, false},
                                 {"Quits", statistics.quits, false},
                                 {"Wins", statistics.wins, false}};

    layout_open(out, &render->club, SECTION_STATS, "Statistics");
    layout_facts(out, facts, COUNT_OF(facts));
    if (statistics.all.deaths > 0) {
        write_killers(out, &statistics);
        write_levels(out, &statistics);
    } else {
        html(out, "<p class=\"lead\">No one has died yet.</p>");
    }
    layout_close(out, &render->club);
}
