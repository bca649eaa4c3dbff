/* Takes bytes as a request, in two reads, through the parser, each header's reader, the router and the page. */
#include "scores/classic.h"
#include "server/web/http/forwarding.h"
#include "server/web/http/range.h"
#include "server/web/http/upgrade.h"
#include "server/web/router.h"
#include "tests/fuzz/fuzz.h"
#include <event2/buffer.h>
#include <jansson.h>
#include <string.h>

/* No page has such a tag, so it can only come from a name that was not escaped. */
#define PLANTED "<plant"

enum { FILE_SIZE = 1000, GAMES = 30 };

/* It takes too long to make for each input. */
static struct database *sample_database(void)
{
    static struct database *database;
    struct classic_file file = {.count = GAMES};
    char error[DATABASE_ERROR_SIZE];

    if (database)
        return database;
    REQUIRE(database = database_open(":memory:", error));
    for (int i = 0; i < GAMES; i++)
        file.scores[i] = (struct classic_score){PLANTED " \"'&>", 1, {i % ENDING_COUNT, 'A' + i, 1 + i / 2, 1 + i}};
    database_begin(database, true);
    accounts_create(database, &(struct account){.id = 1, .name = "Rodney"}, 0);
    classic_import(database, &file);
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

static void check_body(struct response *response)
{
    size_t size = evbuffer_get_length(response->body);
    const char *body = (const char *)evbuffer_pullup(response->body, -1);
    json_t *document = json_loadb(body, size, 0, NULL);

    REQUIRE(response->status < HTTP_STATUS_INTERNAL_SERVER_ERROR && size > 0);
    REQUIRE(strcmp(response->type, TYPE_JSON) == 0 ? document != NULL : !memmem(body, size, PLANTED, strlen(PLANTED)));
    json_decref(document);
    response_free(response);
}

static void route(const struct web_request *request)
{
    struct database *database = sample_database();
    struct render_job render = {.rules.length = 10, .ports[ROUTE_TELNET] = 23};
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
    check_body(&render.response);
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
