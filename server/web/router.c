#include "server/web/router.h"

#include "protocol/text.h"
#include "server/web/api.h"
#include "server/web/assets.h"
#include "server/web/downloads/mega65.h"
#include "server/web/downloads/recording.h"
#include "server/web/downloads/xlogfile.h"
#include "server/web/monitoring.h"
#include "server/web/pages/consoles.h"
#include "server/web/pages/game.h"
#include "server/web/pages/home.h"
#include "server/web/pages/lists.h"
#include "server/web/pages/player.h"
#include "server/web/pages/tolls.h"
#include <event2/http.h>
#include <event2/keyvalq_struct.h>
#include <string.h>
#include <sys/queue.h>

static const struct resource resources[] = {
    {"/", .render = home_render, .shows_live = true},
    {"/scores", .render = lists_render_scores},
    {"/games", .render = lists_render_games},
    {"/games/#", .render = game_render},
    {"/games/#/replay", .render = consoles_render_replay, .socket = SOCKET_REPLAY},
    {"/games/#.ttyrec", .serve = recording_serve_ttyrec},
    {"/games/#.cast", .serve = recording_serve_asciicast},
    {"/players/*", .render = player_render},
    {"/stats", .render = tolls_render},
    {"/play", .render = consoles_render_play, .socket = SOCKET_PLAY},
    {"/watch", .render = lists_render_live, .shows_live = true},
    {"/watch/#", .render = consoles_render_watch, .socket = SOCKET_WATCH, .shows_live = true},
    {"/api/v1/scores", .render = api_scores},
    {"/api/v1/games", .render = api_games},
    {"/api/v1/games/#", .render = api_game},
    {"/api/v1/players", .render = api_players},
    {"/api/v1/players/*", .render = api_player},
    {"/api/v1/players/*/games", .render = api_player_games},
    {"/api/v1/live", .render = api_live, .shows_live = true},
    {"/api/v1/stats", .render = api_stats},
    {"/xlogfile", .serve = xlogfile_serve},
    {"/mega65/*", .serve = mega65_serve},
    {"/healthz", .serve = monitoring_serve_health},
    {"/static/#/*", .serve = assets_serve},
    {"/robots.txt", .serve = assets_serve_robots},
};

static struct fault bad_request(const char *text)
{
    return (struct fault){HTTP_STATUS_BAD_REQUEST, text};
}

/* Replaces all of `name`, whose every byte is part of the cache's key. */
static bool take_name(const char *text, size_t length, char name[static SCORE_NAME_SIZE])
{
    if (length >= SCORE_NAME_SIZE)
        return false;
    memset(name, 0, SCORE_NAME_SIZE);
    text_sanitize(name, SCORE_NAME_SIZE, text, length);
    return true;
}

/* Steps past what one character of a pattern stands for. */
static bool take_part(char wanted, const char **path, struct inquiry *inquiry)
{
    const char *start = *path;

    if (wanted == '#')
        return request_take_number(path, &inquiry->number);
    if (wanted != '*')
        return *(*path)++ == wanted;
    *path += strcspn(start, "/");
    return *path > start && take_name(start, (size_t)(*path - start), inquiry->name);
}

static bool matches(const char *pattern, const char *path, struct inquiry *inquiry)
{
    for (; *pattern; pattern++)
        if (!take_part(*pattern, &path, inquiry))
            return false;
    return *path == '\0';
}

static bool take_whole_number(const char *text, int64_t *number)
{
    return request_take_number(&text, number) && *text == '\0';
}

static bool take_board(const char *text, enum board_kind *board)
{
    for (*board = 0; *board < BOARD_KIND_COUNT; ++*board)
        if (strcmp(text, board_names[*board]) == 0)
            return true;
    return false;
}

static struct fault take_parameter(const char *name, const char *value, struct inquiry *inquiry)
{
    bool is_start = strcmp(name, "start") == 0;
    bool has_name_in_path = strchr(inquiry->resource->pattern, '*');
    bool is_search = strcmp(name, "name") == 0 && !has_name_in_path;
    int64_t limit = inquiry->limit;

    if ((is_start || is_search) && !take_name(value, strlen(value), is_start ? inquiry->start : inquiry->name))
        return bad_request("A name has at most 80 characters.");
    if (strcmp(name, "from") == 0 && !take_whole_number(value, &inquiry->from))
        return bad_request("\"from\" must be a game's number.");
    if (strcmp(name, "board") == 0 && !take_board(value, &inquiry->board))
        return bad_request("\"board\" must be all, month, week, winners or deepest.");
    if (strcmp(name, "limit") == 0 && (!take_whole_number(value, &limit) || limit < 1 || limit > LISTING_MOST_LINES))
        return bad_request("\"limit\" must be a number from 1 to 100.");
    inquiry->limit = (int)limit;
    return (struct fault){0};
}

/* Unknown parameters are passed over, since other sites add their own to links. */
static struct fault take_query(const char *query, struct inquiry *inquiry)
{
    struct evkeyvalq parameters;
    struct fault fault = {0};

    if (evhttp_parse_query_str(query, &parameters) != 0)
        return bad_request("The query must have the form name=value&name=value.");
    for (struct evkeyval *each = TAILQ_FIRST(&parameters); each && !fault.status; each = TAILQ_NEXT(each, next))
        fault = take_parameter(each->key, each->value, inquiry);
    evhttp_clear_headers(&parameters);
    return fault;
}

struct fault router_resolve(const struct web_request *request, const char *host, struct inquiry *inquiry)
{
    for (const struct resource *resource = resources; resource < resources + COUNT_OF(resources); resource++) {
        memset(inquiry, 0, sizeof *inquiry);
        if (!matches(resource->pattern, request->path, inquiry))
            continue;
        inquiry->resource = resource;
        inquiry->limit = PAGE_LENGTH;
        text_copy(inquiry->host, sizeof inquiry->host, host);
        return resource->render ? take_query(request->query, inquiry) : (struct fault){0};
    }
    return FAULT_NOT_FOUND;
}
