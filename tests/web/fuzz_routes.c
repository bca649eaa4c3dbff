/* Takes bytes as a request, in two reads, through the parser, each header's reader, the router and the page. */
#include "protocol/text.h"
#include "scores/classic.h"
#include "scores/entrants.h"
#include "scores/results.h"
#include "server/web/http/forwarding.h"
#include "server/web/http/range.h"
#include "server/web/http/upgrade.h"
#include "server/web/router.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/open_database.h"
#include <event2/buffer.h>
#include <jansson.h>
#include <string.h>

/* No page has such a tag, so it can only come from text that was not escaped. */
#define PLANTED "<plant"
/* What the games of a contest that is still running hold, which no answer may have. */
#define SECRET "xyzzy-hush"

enum { FILE_SIZE = 1000, GAMES = 30, ENTRANTS = 30, NOW = 1800000000, HOUR = 3600 };

static void finish_game(struct database *database, int64_t save, const char *text)
{
    struct outcome outcome = {{ENDING_KILLED, 'K', (int)save, 2}, 3, 99, .history = {50, 2, {{1, 9, 12}, {3, 0, 12}}}};

    outcome.recap = (struct recap){true, .message_count = 1};
    text_copy(outcome.recap.messages[0], VIEW_MESSAGE_SIZE, text);
    screen_clear(&outcome.last_screen);
    screen_print(&outcome.last_screen, 0, 0, ROLE_TEXT, text);
    entries_add(&outcome.pack, 'a', text);
    results_take_replay(database, results_finish(database, save, &outcome, NOW), &outcome);
}

/* It lasts two hours, from that many before now. If it has begun, everyone has played. */
static void hold_contest(struct database *database, const char *name, int hours_ago, bool same_dungeon)
{
    struct contest contest = {.starts = NOW - hours_ago * HOUR, .tries = 3, .same_dungeon = same_dungeon};

    contest.ends = contest.starts + 2 * HOUR;
    text_copy(contest.name, sizeof contest.name, name);
    REQUIRE(!contests_create(database, &contest));
    if (contest.starts > NOW)
        return;
    contests_advance(database, contest.starts);
    for (int player = 1; player <= ENTRANTS; player++) {
        int64_t save = saves_last_id(database) + 1;

        entrants_begin_game(database, &contest, player, save, &(struct options){.fruit = "fig"}, contest.starts);
        finish_game(database, save, same_dungeon && contest.ends > NOW ? SECRET : PLANTED);
        contests_note_lead(database, contest.id);
    }
    contests_advance(database, NOW);
    if (contest.ends <= NOW)
        contests_finish(database, contest.id);
}

/* It takes too long to make for each input. */
static struct database *sample_database(void)
{
    static struct database *database;
    struct classic_file file = {.count = GAMES};

    if (database)
        return database;
    database = open_database(":memory:");
    for (int i = 0; i < GAMES; i++)
        file.scores[i] = (struct classic_score){PLANTED " \"'&>", 1, {i % ENDING_COUNT, 'A' + i, 1 + i / 2, 1 + i}};
    database_begin(database, true);
    for (int id = 1; id <= ENTRANTS; id++) {
        struct account account = {.id = id, .key_hash = {(uint8_t)id}};

        snprintf(account.name, sizeof account.name, id == 1 ? "Rodney" : PLANTED "%d", id);
        accounts_create(database, &account, 0);
    }
    classic_import(database, &file);
    hold_contest(database, "past", 3, true);
    hold_contest(database, "own", 1, false);
    hold_contest(database, "cup", 1, true);
    hold_contest(database, "next", -1, true);
    REQUIRE(database_commit(database));
    return database;
}

static void read_headers(const struct web_request *request)
{
    char answer[UPGRADE_ANSWER_SIZE];
    struct peer peer;
    struct byte_range span;

    range_select(request, FILE_SIZE, "\"1\"", &span);
    REQUIRE(span.start >= 0 && span.start <= span.end && span.end <= FILE_SIZE);
    REQUIRE(peer_parse("10.0.0.1", &peer));
    forwarding_find_client(request, "10.0.0.0/8", &peer);
    forwarding_is_private(request);
    if (!upgrade_answer(request, "rogue.example", answer).status)
        REQUIRE(strstr(answer, "=\r\n\r\n"));
}

/* A page may repeat what was searched for. */
static bool names_secret(const struct query *query)
{
    return strstr(query->name, SECRET) || strstr(query->start, SECRET);
}

static void check_body(struct response *response, const struct query *query)
{
    size_t size = evbuffer_get_length(response->body);
    const char *body = (const char *)evbuffer_pullup(response->body, -1);
    json_t *document = json_loadb(body, size, 0, NULL);

    REQUIRE(response->status < HTTP_STATUS_INTERNAL_SERVER_ERROR && size > 0);
    if (strcmp(response->type, TYPE_JSON) == 0)
        REQUIRE(document);
    else if (strcmp(response->type, TYPE_PLAIN) != 0)
        REQUIRE(!memmem(body, size, PLANTED, strlen(PLANTED)));
    REQUIRE(names_secret(query) || !memmem(body, size, SECRET, strlen(SECRET)));
    json_decref(document);
    response_free(response);
}

static void route(const struct web_request *request)
{
    struct database *database = sample_database();
    struct live_entry playing = {1, PLANTED, true, .status.depth = 3, .watchers = 2};
    struct render_job render = {.now = NOW,
                                .club = {PLANTED, PLANTED, PLANTED},
                                .rules.length = 10,
                                .ports[ROUTE_TELNET] = 23,
                                .live = {1, 1, .games = {playing}, .best = playing}};
    struct fault fault = router_resolve(request, PLANTED, &render.query);

    if (fault.status) {
        render.response = render_error(&render.club, request->path, fault);
    } else if (render.query.resource->render) {
        database_begin(database, false);
        render_job_run(&render, database);
        REQUIRE(database_commit(database));
    } else {
        return;
    }
    check_body(&render.response, &render.query);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *bytes = (const char *)data;
    size_t first = size > 0 ? data[size - 1] % size : 0;
    struct web_request request;

    request_begin(&request);
    REQUIRE(request_feed(&request, bytes, first) == first || request.complete);
    REQUIRE(request_feed(&request, bytes + first, size - first) == size - first || request.complete);
    if (request.fault.status) {
        REQUIRE(request.complete && request.fault.status / 100 == 4 && !request.keep_alive);
    } else if (request.complete) {
        read_headers(&request);
        route(&request);
    }
    return 0;
}
