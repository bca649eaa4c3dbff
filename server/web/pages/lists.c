#include "server/web/pages/lists.h"

#include "protocol/text.h"
#include "scores/reports/profiles.h"
#include "server/base/clock.h"
#include "server/base/memory.h"
#include "server/web/pages/layout.h"
#include "server/web/pages/tables.h"
#include <event2/http.h>
#include <stdlib.h>
#include <time.h>

enum { MOST_PLAYERS_FOUND = 12 };

/* A board whose `when` is 0 is that of this week or month. The caller frees it. */
static char *address_of(struct board board, const struct query *query)
{
    char *name = require(evhttp_uriencode(query->name, -1, false));
    char *address = format_text("/scores?board=%s%s%s%s%s", board_rules[board.kind].name, board.when ? "&date=" : "",
                                board.when ? CLOCK_DATE(board.when) : "", name[0] ? "&name=" : "", name);

    free(name);
    return address;
}

/* Links to the nearest weeks or months that have games. */
static void write_neighbors(struct evbuffer *out, struct database *database, struct board board,
                            const struct query *query)
{
    for (int direction = -1; direction <= 1; direction += 2) {
        struct board neighbor = {board.kind, boards_neighbor(database, board, direction)};
        char *address;

        if (neighbor.when == 0)
            continue;
        address = address_of(neighbor, query);
        html(out, " <a href=\"%s\">%s %s</a>.", address, direction < 0 ? "An earlier" : "A later",
             board_rules[board.kind].name);
        free(address);
    }
}

static void write_count(struct evbuffer *out, struct database *database, struct board board, const char *prefix)
{
    int64_t count = boards_size(database, board);
    bool is_whole = true;

    if (prefix[0])
        is_whole = boards_count_matching(database, board, prefix, &count);
    if (is_whole)
        html(out, "%jd game%s", count, text_plural(count));
    else if (count > 0)
        html(out, "At least %jd game%s", count, text_plural(count));
    else
        html(out, "Games");
}

static void open_board(const struct render_job *render, struct database *database, struct board board)
{
    struct evbuffer *out = render->response.body;
    const struct query *query = &render->query;
    const struct board_rules *rules = &board_rules[board.kind];
    struct board_span span = boards_span(board);
    bool is_current = span.end == 0 || (span.start <= render->now && render->now < span.end);
    char label[64];
    struct tm date = {0};

    gmtime_r(&(time_t){span.start}, &date);
    strftime(label, sizeof label, rules->period == PERIOD_WEEK ? "The week from %Y-%m-%d" : "%B %Y", &date);
    layout_open_panel(out, is_current ? rules->label : label, true);
    html(out, "<p>");
    write_count(out, database, board, query->name);
    html(out, ", %s.", is_current ? rules->explanation : "by gold (dates are in UTC)");
    write_neighbors(out, database, board, query);
    if (query->name[0])
        html(out, " Showing names that begin with <q>%s</q>.", query->name);
    html(out, "</p>");
}

/* Their own pages have the games that are on no board. */
static void write_players(struct evbuffer *out, struct database *database, const char *prefix)
{
    struct profile found[MOST_PLAYERS_FOUND + 1];
    int count = profiles_list(database, prefix, "", found, COUNT_OF(found));

    if (count == 0)
        return;
    html(out, "<p>Every game, ranked or not, of ");
    for (int i = 0; i < MIN(count, MOST_PLAYERS_FOUND); i++)
        html(out, "%s<a href=\"/players/%s\">%s</a>", i > 0 ? ", " : "", found[i].name,
             MARKED_NAME(found[i].name, found[i].bot));
    html(out, "%s</p>", count > MOST_PLAYERS_FOUND ? ". Type more of a name for the others." : ".");
}

static void write_controls(struct evbuffer *out, const struct query *query)
{
    html(out, "<div class=\"controls\"><nav class=\"tabs\" aria-label=\"Rankings\">");
    for (enum board_kind kind = 0; kind < BOARD_KIND_COUNT; kind++) {
        char *address = address_of((struct board){.kind = kind}, query);

        html(out, "<a href=\"%s\" aria-current=\"%s\">%s</a>", address, kind == query->board ? "true" : "false",
             board_rules[kind].label);
        free(address);
    }
    html(out, "</nav><form role=\"search\" action=\"/scores\"><input type=\"hidden\" name=\"board\" value=\"%s\">",
         board_rules[query->board].name);
    if (query->when)
        html(out, "<input type=\"hidden\" name=\"date\" value=\"%s\">", CLOCK_DATE(query->when));
    html(out,
         "<input type=\"search\" name=\"name\" value=\"%s\" maxlength=\"80\" aria-label=\"The start of a name\" "
         "placeholder=\"Start of a name\"><button>Search</button></form></div>\n",
         query->name);
}

void lists_render_scores(struct render_job *render, struct database *database)
{
    const struct query *query = &render->query;
    struct listing listing = {query->from, .length = PAGE_LENGTH};
    struct board board = {query->board, query->when ? query->when : render->now};
    struct evbuffer *out = render->response.body;
    unsigned columns = COLUMN_RANK | COLUMN_NAME | COLUMN_DETAILS;
    bool is_search = query->name[0] != '\0', is_first;
    int64_t previous;
    char *address;

    if (!boards_list(database, board, query->name, &listing)) { /* A restore may have taken the game. */
        listing.from = 0;
        boards_list(database, board, query->name, &listing);
    }
    is_first = !boards_previous(database, board, query->name, &listing, &previous);
    layout_open(out, &render->club, SECTION_SCORES, "Rankings");
    write_controls(out, query);
    open_board(render, database, board);
    if (is_search)
        write_players(out, database, query->name);
    tables_scores(out, listing.lines, listing.count, columns | (board_rules[board.kind].by_depth ? COLUMN_DEEPEST : 0),
                  listing.next != 0 ? "None so far: there may be some further down."
                  : !is_first       ? PAST_THE_END
                  : is_search       ? "No ranked game here has such a name."
                                    : "There is no game here yet.");
    address = address_of((struct board){board.kind, query->when}, query);
    layout_pager(out, address, is_first, previous, listing.next);
    free(address);
    html(out, "<p class=\"onward\"><a href=\"/players\">All the players</a></p>");
    layout_close_panel(out);
    layout_close(out, &render->club);
}

void lists_render_games(struct render_job *render, struct database *database)
{
    struct listing listing = {render->query.from, .length = PAGE_LENGTH};
    struct evbuffer *out = render->response.body;

    catalog_list(database, CATALOG_ALL, 0, &listing);
    layout_open(out, &render->club, SECTION_GAMES, "Finished games");
    layout_open_panel(out, "Newest first", true);
    tables_scores(out, listing.lines, listing.count, COLUMN_NAME | COLUMN_DETAILS,
                  listing.from ? PAST_THE_END : "No game has finished yet.");
    layout_pager(out, "/games", listing.from == 0, catalog_previous(database, 0, &listing), listing.next);
    layout_close_panel(out);
    layout_close(out, &render->club);
}

void lists_render_live(struct render_job *render, struct database *database)
{
    struct evbuffer *out = render->response.body;

    (void)database;
    layout_open(out, &render->club, SECTION_WATCH, "Watch a game");
    layout_open_panel(out, "Playing now", true);
    tables_live(out, &render->live, render->live.count);
    layout_pager(out, "/watch", !render->live.has_earlier, render->live.previous, render->live.next);
    html(out, "<p class=\"onward\"><a href=\"/deepest\">Whoever is deepest</a> &middot; "
              "<a href=\"/tv\">For a screen on the wall</a></p>");
    layout_close_panel(out);
    layout_close(out, &render->club);
}
