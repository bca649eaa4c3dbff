#include "server/web/pages/tv_page.h"

#include "protocol/view/epitaph.h"
#include "scores/entrants.h"
#include "scores/recordings.h"
#include "scores/reports/news_text.h"
#include "server/web/pages/screen_pages.h"
#include "server/web/pages/tables.h"

enum { TABLE_LENGTH = 8, NEWS_LENGTH = 5, REPLAYS_OF_A_KIND = 10, RESULT_SHOWN_SECONDS = 3600 };

/* Returns how many have a recording. */
static int write_replays(struct evbuffer *out, struct database *database, const struct listing *listing)
{
    char sentence[EPITAPH_SENTENCE_SIZE];
    int count = 0;

    for (const struct score *game = listing->lines; game < listing->lines + listing->count; game++) {
        if (!recordings_exist(database, game->game))
            continue;
        html(out, "<a href=\"/games/%jd/replay\">Replay of %s. %s</a>", game->game, SCORE_NAME(game),
             epitaph_sentence(&game->result, sentence));
        count++;
    }
    return count;
}

/* The best of the week and of all time, or else the latest. */
static void write_good_replays(struct evbuffer *out, struct database *database, int64_t now)
{
    struct listing listing = {.length = REPLAYS_OF_A_KIND};
    int count;

    boards_list(database, (struct board){BOARD_WEEK, now}, "", &listing);
    count = write_replays(out, database, &listing);
    listing = (struct listing){.length = REPLAYS_OF_A_KIND};
    boards_list(database, (struct board){BOARD_ALL, now}, "", &listing);
    count += write_replays(out, database, &listing);
    if (count > 0)
        return;
    listing = (struct listing){.length = REPLAYS_OF_A_KIND};
    catalog_list(database, CATALOG_PLAYED_HERE, 0, &listing);
    write_replays(out, database, &listing);
}

static void write_shows(struct render_job *render, struct database *database)
{
    const struct live_entry *best = &render->live.best;
    struct evbuffer *out = render->response.body;

    html(out, "<div id=\"shows\" hidden>");
    if (best->number)
        html(out, "<a href=\"/watch/%jd\">Live: %s</a>", best->number, MARKED_NAME(best->name, best->bot));
    else
        write_good_replays(out, database, render->now);
    html(out, "</div>");
}

/* Of those that have players: the operator's own before the weekly one, and then the busiest. */
static bool find_running(struct database *database, struct contest *best)
{
    struct contest contests[MOST_UNFINISHED_CONTESTS];
    int count = contests_list_unfinished(database, contests, COUNT_OF(contests));
    bool found = false;

    for (const struct contest *each = contests; each < contests + count; each++) {
        if (each->cancelled || each->entrants == 0)
            continue;
        if (!found || (each->weekly == best->weekly ? each->entrants > best->entrants : best->weekly))
            *best = *each;
        found = true;
    }
    return found;
}

/* The close adds every unfinished game to the table, so that is when a club most wants to see it. */
static bool find_contest(struct database *database, int64_t now, struct contest *chosen)
{
    bool is_running = find_running(database, chosen);
    struct contest last;

    if (is_running && !chosen->weekly)
        return true;
    if (contests_list_closed(database, 0, &last, 1) == 0)
        return is_running;
    if (last.weekly || last.cancelled || last.entrants == 0 || now - last.ends > RESULT_SHOWN_SECONDS)
        return is_running;
    *chosen = last;
    return true;
}

static void write_contest(struct evbuffer *out, struct database *database, const struct contest *contest)
{
    static const struct heading headings[] = {{"Rank", "number"}, {"Gold", "number"}, {"Name", "name"}};
    struct entrant lines[TABLE_LENGTH];
    int count = entrants_list(database, contest, 1, lines, TABLE_LENGTH);

    layout_open_panel(out, contest->name, true);
    html_open_table(out, headings, COUNT_OF(headings));
    for (const struct entrant *entrant = lines; entrant < lines + count; entrant++) {
        if (entrant->rank)
            html(out, "<tr><td class=\"number\">%jd</td><td class=\"number gold\">%d</td>", entrant->rank,
                 entrant->gold);
        else
            html(out, "<tr><td></td><td></td>");
        html(out, "<td class=\"name\">%s", entrant->name);
        tables_bot_mark(out, entrant->bot);
        html(out, "</td></tr>\n");
    }
    html_close_table(out);
    layout_close_panel(out);
}

static void write_top(struct evbuffer *out, struct database *database, struct table_rules rules)
{
    struct table table;

    rankings_top(database, rules, &table);
    layout_open_panel(out, "Top scores", true);
    tables_scores(out, table.lines, MIN(table.count, TABLE_LENGTH), COLUMN_RANK | COLUMN_NAME,
                  "No one has found any gold yet.");
    layout_close_panel(out);
}

static void write_news(struct evbuffer *out, struct database *database)
{
    struct news_item items[NEWS_LENGTH];
    int count = news_list(database, 0, items, NEWS_LENGTH);

    if (count == 0)
        return;
    layout_open_panel(out, "News", true);
    for (int i = 0; i < count; i++)
        html(out, "<p>%s</p>", NEWS_TEXT(&items[i]));
    layout_close_panel(out);
}

void tv_page_render(struct render_job *render, struct database *database)
{
    struct evbuffer *out = render->response.body;
    struct contest contest;

    screen_pages_open(render, SECTION_WATCH, "On the wall", "tv.js");
    html(out, "<aside id=\"beside\">");
    write_shows(render, database);
    if (find_contest(database, render->now, &contest))
        write_contest(out, database, &contest);
    else
        write_top(out, database, render->rules);
    write_news(out, database);
    html(out, "</aside>");
    screen_pages_close(render);
}
