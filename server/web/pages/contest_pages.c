#include "server/web/pages/contest_pages.h"

#include "protocol/text.h"
#include "scores/entrants.h"
#include "scores/reports/contest_text.h"
#include "server/base/memory.h"
#include "server/web/assets.h"
#include "server/web/pages/layout.h"
#include "server/web/pages/tables.h"
#include <stdio.h>
#include <stdlib.h>

enum { TABLE_LENGTH = 50 };

static void write_name(struct evbuffer *out, const struct entrant *entrant)
{
    if (entrant->player)
        html(out, "<a href=\"/players/%s\">%s</a>", entrant->name, entrant->name);
    else
        html(out, "%s", entrant->name);
    tables_bot_mark(out, entrant->bot);
}

static void open_row(struct evbuffer *out, const struct contest *contest)
{
    html(out, "<tr><td class=\"name\"><a href=\"/contests/%s\">%s</a></td>", contest->name, contest->name);
}

static void write_unfinished(struct evbuffer *out, struct database *database, int64_t now)
{
    static const struct heading headings[] = {
        {"Contest", "name"}, {"When", "fate"}, {"Rules", "minor"}, {"Players", "number"}};
    struct contest contests[MOST_UNFINISHED_CONTESTS];
    int count = contests_list_unfinished(database, contests, COUNT_OF(contests));

    layout_open_panel(out, "Running, and to come", true);
    if (count == 0)
        html(out, "<p>There are none just now.</p>");
    else
        html_open_table(out, headings, COUNT_OF(headings));
    for (const struct contest *contest = contests; contest < contests + count; contest++) {
        open_row(out, contest);
        html(out, "<td class=\"fate\">%s</td><td class=\"minor\">%s</td><td class=\"number\">%jd</td></tr>\n",
             CONTEST_STATUS(contest, now), CONTEST_RULES(contest), contest->entrants);
    }
    if (count > 0)
        html_close_table(out);
    layout_close_panel(out);
}

static void write_winner(struct evbuffer *out, struct database *database, const struct contest *contest)
{
    struct entrant winner;

    open_row(out, contest);
    if (entrants_winner(database, contest, &winner)) {
        html(out, "<td class=\"name\">");
        write_name(out, &winner);
        html(out, "</td><td class=\"number\">%d</td>", winner.gold);
    } else {
        html(out, "<td class=\"name\">%s</td><td></td>", contest->cancelled ? "(cancelled)" : "(no one)");
    }
    html(out, "<td class=\"number minor\">%jd</td><td class=\"number minor\">", contest->entrants);
    html_time(out, contest->ends, true);
    html(out, "</td></tr>\n");
}

static void write_winners(struct evbuffer *out, struct database *database, int64_t from)
{
    static const struct heading headings[] = {{"Contest", "name"},
                                              {"Winner", "name"},
                                              {"Gold", "number"},
                                              {"Players", "number minor"},
                                              {"Closed", "number minor"}};
    struct contest contests[PAGE_LENGTH + 1];
    int count = contests_list_closed(database, from, contests, COUNT_OF(contests));

    layout_open_panel(out, "Past winners", true);
    if (count == 0)
        html(out, "<p>%s</p>", from ? PAST_THE_END : "No contest has closed yet.");
    else
        html_open_table(out, headings, COUNT_OF(headings));
    for (int i = 0; i < MIN(count, PAGE_LENGTH); i++)
        write_winner(out, database, &contests[i]);
    if (count > 0)
        html_close_table(out);
    layout_pager(out, "/contests", from == 0, contests_previous(database, from, PAGE_LENGTH),
                 count > PAGE_LENGTH ? contests[PAGE_LENGTH].id : 0);
    layout_close_panel(out);
}

void contest_pages_render_list(struct render_job *render, struct database *database)
{
    struct evbuffer *out = render->response.body;

    layout_open(out, &render->club, SECTION_CONTESTS, "Contests");
    if (render->query.from == 0)
        write_unfinished(out, database, render->now);
    write_winners(out, database, render->query.from);
    layout_close(out, &render->club);
}

static void write_terms(struct evbuffer *out, struct database *database, const struct contest *contest, int64_t now)
{
    struct entrant winner;

    html(out, "<p class=\"lead\">This contest is %s.", contests_state_name(contest, now));
    if (entrants_winner(database, contest, &winner)) {
        html(out, " ");
        write_name(out, &winner);
        html(out, " won, with %d gold.", winner.gold);
    }
    html(out, "</p><p>From %s to %s. %s The best game counts, and one still going at the close counts as a quit.</p>",
         CONTEST_TIME(contest->starts), CONTEST_TIME(contest->ends), CONTEST_RULES(contest));
    if (contest->same_dungeon)
        html(out, "<p>%sIts games never enter the top ten, because a second account could scout the dungeon.</p>",
             contest->secret ? "Until it closes, only names, scores and tries are shown. " : "");
    if (contests_state_at(contest, now) == CONTEST_OPEN)
        html(out, "<p>To enter, <a href=\"/play\">go to the lobby</a>, press <kbd>c</kbd>, choose it, and press "
                  "<kbd>p</kbd>.</p>");
}

static void write_entrant(struct evbuffer *out, struct database *database, const struct contest *contest,
                          const struct entrant *entrant)
{
    struct score best;

    if (entrant->rank)
        html(out, "<tr><td class=\"number\">%jd</td><td class=\"number\">%d</td>", entrant->rank, entrant->gold);
    else
        html(out, "<tr><td></td><td></td>");
    html(out, "<td class=\"name\">");
    write_name(out, entrant);
    html(out, "</td><td class=\"number\">%d</td>", entrant->tries);
    if (catalog_find(database, entrant->game, &best))
        tables_fate(out, &best);
    else if (!contest->secret)
        html(out, "<td></td>");
    html(out, "</tr>\n");
}

static void write_table(struct evbuffer *out, struct database *database, const struct contest *contest, int64_t first)
{
    static const struct heading headings[] = {
        {"Rank", "number"}, {"Gold", "number"}, {"Name", "name"}, {"Tries", "number"}, {"Fate", "fate"}};
    struct entrant lines[TABLE_LENGTH];
    int count = entrants_list(database, contest, first, lines, TABLE_LENGTH);
    int64_t previous = MIN(first, contest->entrants + 1) - TABLE_LENGTH;
    char *address = format_text("/contests/%s", contest->name);

    html(out, "<p>%jd player%s.</p>", contest->entrants, text_plural(contest->entrants));
    if (count > 0)
        html_open_table(out, headings, COUNT_OF(headings) - contest->secret);
    for (int i = 0; i < count; i++)
        write_entrant(out, database, contest, &lines[i]);
    if (count > 0)
        html_close_table(out);
    layout_pager(out, address, first == 1, previous > 1 ? previous : 0,
                 count > 0 && first + count <= contest->entrants ? first + count : 0);
    free(address);
}

void contest_pages_render_table(struct render_job *render, struct database *database)
{
    struct evbuffer *out = render->response.body;
    struct preview preview;
    struct contest contest;

    if (!contests_find_by_name(database, render->query.name, &contest)) {
        render->fault = FAULT_NO_CONTEST;
        return;
    }
    text_copy(preview.title, PREVIEW_SIZE, contest.name);
    snprintf(preview.description, PREVIEW_SIZE, "A Rogue contest, from %s to %s. %s", CONTEST_TIME(contest.starts),
             CONTEST_TIME(contest.ends), CONTEST_RULES(&contest));
    layout_open_with_preview(out, &render->club, SECTION_CONTESTS, contest.name, &preview);
    layout_open_panel(out, "The table", true);
    html(out, "<div id=\"contest\" data-state=\"%s\">", contest.state == CONTEST_CLOSED ? "final" : "live");
    write_terms(out, database, &contest, render->now);
    write_table(out, database, &contest, MAX(render->query.from, 1));
    html(out, "</div>");
    layout_close_panel(out);
    if (contest.state != CONTEST_CLOSED)
        html(out, "<script type=\"module\" src=\"/static/%jd/contest.js\"></script>", assets_edition);
    layout_close(out, &render->club);
}
