#include "server/web/pages/tables.h"

#include "server/web/pages/html.h"

void tables_name(struct evbuffer *out, const struct score *score)
{
    if (score->player != 0)
        html(out, "<a href=\"/players/%s\">%s</a>", score->name, score->name);
    else
        html(out, "%s", score->name);
}

static void write_fate(struct evbuffer *out, const struct score *score)
{
    const struct result *result = &score->result;
    char killer[KILLER_TEXT_SIZE];

    html(out, "<td class=\"fate\"><a class=\"%s\" href=\"/games/%jd\">", ending_name(result->ending), score->game);
    if (result->ending == ENDING_WON)
        html(out, "a total winner");
    else if (result->ending == ENDING_QUIT)
        html(out, "quit on level %d", result->depth);
    else
        html(out, "<span>killed by </span>%s on level %d%s", killer_phrase(result->killer, killer), result->depth,
             result->ending == ENDING_KILLED_WITH_AMULET ? ", with the Amulet" : "");
    html(out, "</a>");
    if (score->imported || score->standing != STANDING_RANKED)
        html(out, " <small>%s</small>", score->imported ? "imported" : catalog_standing_name(score->standing));
    html(out, "</td>");
}

static void write_details(struct evbuffer *out, const struct score *score)
{
    html(out, "<td class=\"number minor\">%d</td>", score->deepest);
    if (score->imported) {
        html(out, "<td class=\"minor\"></td><td class=\"minor\"></td>");
        return;
    }
    html(out, "<td class=\"number minor\">%jd</td><td class=\"number minor\">", score->turns);
    html_time(out, score->ended, false);
    html(out, "</td>");
}

static void write_head(struct evbuffer *out, const char *label, const char *class)
{
    html(out, "<th scope=\"col\" class=\"%s\">%s</th>", class, label);
}

void tables_scores(struct evbuffer *out, const struct score *scores, int count, unsigned columns, const char *if_none)
{
    if (count == 0) {
        html(out, "<p class=\"empty\">%s</p>", if_none);
        return;
    }
    html(out, "<table><thead><tr>");
    if (columns & COLUMN_RANK)
        write_head(out, "Rank", "number");
    write_head(out, "Gold", "number");
    if (columns & COLUMN_NAME)
        write_head(out, "Name", "name");
    write_head(out, "Fate", "fate");
    if (columns & COLUMN_DETAILS) {
        write_head(out, "Deepest", "number minor");
        write_head(out, "Turns", "number minor");
        write_head(out, "Ended", "number minor");
    }
    html(out, "</tr></thead><tbody>\n");
    for (const struct score *score = scores; score < scores + count; score++) {
        html(out, "<tr>");
        if (columns & COLUMN_RANK)
            html(out, "<td class=\"number\">%jd</td>", score->rank);
        html(out, "<td class=\"number gold\">%d</td>", score->result.gold);
        if (columns & COLUMN_NAME) {
            html(out, "<td class=\"name\">");
            tables_name(out, score);
            html(out, "</td>");
        }
        write_fate(out, score);
        if (columns & COLUMN_DETAILS)
            write_details(out, score);
        html(out, "</tr>\n");
    }
    html(out, "</tbody></table>\n");
}

void tables_live(struct evbuffer *out, const struct live_list *live, int most)
{
    if (live->count == 0) {
        html(out, "<p class=\"empty\">The dungeon is quiet. <a href=\"/play\">Be the first one in.</a></p>");
        return;
    }
    html(out, "<table><thead><tr>");
    write_head(out, "Watch", "name");
    write_head(out, "Level", "number");
    write_head(out, "Gold", "number");
    write_head(out, "Health", "number");
    html(out, "</tr></thead><tbody>\n");
    for (const struct live_game *game = live->games; game < live->games + MIN(live->count, most); game++) {
        html(out, "<tr><td class=\"name\"><a href=\"/watch/%jd\">%s</a>", game->serial, game->name);
        if (game->idle)
            html(out, " <small>idle</small>");
        if (game->watchers > 0)
            html(out, " <small>%d watching</small>", game->watchers);
        html(out,
             "</td><td class=\"number\">%d</td><td class=\"number gold\">%d</td><td class=\"number\">%d of "
             "%d</td></tr>\n",
             game->status.depth, game->status.gold, game->status.hit_points, game->status.max_hit_points);
    }
    html(out, "</tbody></table>\n");
}
