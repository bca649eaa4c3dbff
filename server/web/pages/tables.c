#include "server/web/pages/tables.h"

#include "server/web/pages/layout.h"

void tables_bot_mark(struct evbuffer *out, bool is_bot)
{
    if (is_bot)
        html(out, " <small class=\"bot\">bot</small>");
}

void tables_name(struct evbuffer *out, const struct score *score)
{
    if (score->player != 0)
        html(out, "<a href=\"/players/%s\">%s</a>", score->name, score->name);
    else
        html(out, "%s", MARKED_NAME(score->name, false));
    tables_bot_mark(out, score->bot);
}

/* A row that has no name has any bot's mark here. */
static void write_fate(struct evbuffer *out, const struct score *score, bool has_name)
{
    const struct result *result = &score->result;
    char killer[KILLER_TEXT_SIZE];

    html(out, "<td class=\"fate\"><a class=\"%s\" href=\"/games/%jd\">", ending_name(result->ending), score->game);
    if (result->ending == ENDING_WON)
        html(out, "a total winner");
    else if (result->ending == ENDING_QUIT)
        html(out, "quit on level %d", result->depth);
    else
        html(out, "killed by %s on level %d%s", killer_phrase(result->killer, killer), result->depth,
             result->ending == ENDING_KILLED_WITH_AMULET ? ", with the Amulet" : "");
    html(out, "</a>");
    if (score->imported || !standing_has_rank(score->standing))
        html(out, " <small>%s</small>", score->imported ? "imported" : catalog_standing_name(score->standing));
    tables_bot_mark(out, score->bot && !has_name);
    html(out, "</td>");
}

void tables_fate(struct evbuffer *out, const struct score *score)
{
    write_fate(out, score, true);
}

static const char *class_of_deepest(unsigned columns)
{
    return columns & COLUMN_DEEPEST ? "number" : "number minor";
}

static void write_details(struct evbuffer *out, const struct score *score, unsigned columns)
{
    html(out, "<td class=\"%s\">%d</td>", class_of_deepest(columns), score->deepest);
    if (score->imported) {
        html(out, "<td class=\"minor\"></td><td class=\"minor\"></td>");
        return;
    }
    html(out, "<td class=\"number minor\">%jd</td><td class=\"number minor\">", score->turns);
    html_time(out, score->ended, false);
    html(out, "</td>");
}

static void open_scores(struct evbuffer *out, unsigned columns)
{
    const struct {
        enum column needs;
        struct heading heading;
    } all[] = {
        {COLUMN_RANK, {"Rank", "number"}},
        {0, {"Gold", "number"}},
        {COLUMN_NAME, {"Name", "name"}},
        {0, {"Fate", "fate"}},
        {COLUMN_DETAILS, {"Deepest", class_of_deepest(columns)}},
        {COLUMN_DETAILS, {"Turns", "number minor"}},
        {COLUMN_DETAILS, {"Ended", "number minor"}},
    };
    struct heading headings[COUNT_OF(all)];
    int count = 0;

    for (int i = 0; i < COUNT_OF(all); i++)
        if ((all[i].needs & columns) == all[i].needs)
            headings[count++] = all[i].heading;
    html_open_table(out, headings, count);
}

static void write_score(struct evbuffer *out, const struct score *score, unsigned columns)
{
    html(out, "<tr>");
    if (columns & COLUMN_RANK)
        html(out, "<td class=\"number\">%jd</td>", score->rank);
    html(out, "<td class=\"number gold\">%d</td>", score->result.gold);
    if (columns & COLUMN_NAME) {
        html(out, "<td class=\"name\">");
        tables_name(out, score);
        html(out, "</td>");
    }
    write_fate(out, score, columns & COLUMN_NAME);
    if (columns & COLUMN_DETAILS)
        write_details(out, score, columns);
    html(out, "</tr>\n");
}

void tables_scores(struct evbuffer *out, const struct score *scores, int count, unsigned columns, const char *if_none)
{
    if (count == 0) {
        html(out, "<p class=\"empty\">%s</p>", if_none);
        return;
    }
    open_scores(out, columns);
    for (int i = 0; i < count; i++)
        write_score(out, &scores[i], columns);
    html_close_table(out);
}

static void write_live_game(struct evbuffer *out, const struct live_entry *game)
{
    const struct status *status = &game->status;
    char idle[IDLE_TEXT_SIZE];

    if (game->has_account)
        html(out, "<tr><td class=\"name\"><a href=\"/watch/%s\">%s</a>", game->name, game->name);
    else
        html(out, "<tr><td class=\"name\"><a href=\"/watch/%jd\">%s</a>", game->number, game->name);
    tables_bot_mark(out, game->bot);
    live_list_idle_text(game, idle);
    html(out, " <small>%s%s%s</small>", live_list_mode_text(game), idle[0] ? ", " : "", idle);
    if (game->watchers > 0)
        html(out, " <small>%d watching</small>", game->watchers);
    html(out, "</td><td class=\"number\">%d</td><td class=\"number gold\">%d</td>", status->depth, status->gold);
    html(out, "<td class=\"number\">%d/%d</td></tr>\n", status->hit_points, status->max_hit_points);
}

static void write_no_live_game(struct evbuffer *out, const struct live_list *live)
{
    html(out, "<p class=\"empty\">");
    if (live->total > 0)
        html(out, PAST_THE_END);
    else if (live->has_hidden)
        html(out, "Someone is playing, but cannot be watched. <a href=\"/play\">Join them.</a>");
    else
        html(out, "The dungeon is quiet. <a href=\"/play\">Be the first one in.</a>");
    html(out, "</p>");
}

void tables_live(struct evbuffer *out, const struct live_list *live, int most)
{
    static const struct heading headings[] = {
        {"Watch", "name"}, {"Level", "number"}, {"Gold", "number"}, {"Health", "number"}};

    if (live->count == 0) {
        write_no_live_game(out, live);
        return;
    }
    html_open_table(out, headings, COUNT_OF(headings));
    for (int i = 0; i < MIN(live->count, most); i++)
        write_live_game(out, &live->games[i]);
    html_close_table(out);
}
