#include "server/web/router.h"

#include "protocol/text.h"
#include "server/web/api.h"
#include "server/web/assets.h"
#include "server/web/downloads/mega65.h"
#include "server/web/downloads/recording.h"
#include "server/web/downloads/xlogfile.h"
#include "server/web/monitoring.h"
#include "server/web/pages/contest_pages.h"
#include "server/web/pages/game.h"
#include "server/web/pages/home.h"
#include "server/web/pages/lists.h"
#include "server/web/pages/news_pages.h"
#include "server/web/pages/player.h"
#include "server/web/pages/screen_pages.h"
#include "server/web/pages/stats_page.h"
#include "server/web/pages/tv_page.h"
#include "server/web/pages/watch_pages.h"
#include <event2/http.h>
#include <event2/keyvalq_struct.h>
#include <string.h>
#include <sys/queue.h>
#include <time.h>

static const struct resource resources[] = {
    {"/", .render = home_render, .shows_live = true},
    {"/scores", .render = lists_render_scores},
    {"/games", .render = lists_render_games},
    {"/games/#", .render = game_render},
    {"/games/#/replay", .render = screen_pages_render_replay, .socket = SOCKET_REPLAY},
    {"/games/#.ttyrec", .serve = recording_serve_ttyrec},
    {"/games/#.cast", .serve = recording_serve_asciicast},
    {"/players/*", .render = player_render},
    {"/contests", .render = contest_pages_render_list},
    {"/contests/*", .render = contest_pages_render_table},
    {"/news", .render = news_pages_render_list},
    {"/news.atom", .render = news_pages_render_feed},
    {"/stats", .render = stats_page_render},
    {"/play", .render = screen_pages_render_play, .socket = SOCKET_PLAY},
    {"/watch", .render = lists_render_live, .shows_live = true},
    {"/watch/#", .render = watch_pages_render_game, .socket = SOCKET_WATCH_GAME, .shows_live = true},
    {"/watch/*", .render = watch_pages_render_player, .socket = SOCKET_WATCH_PLAYER},
    {"/deepest", .render = watch_pages_render_deepest, .socket = SOCKET_WATCH_DEEPEST},
    {"/tv", .render = tv_page_render, .shows_live = true},
    {"/api/v1/scores", .render = api_scores},
    {"/api/v1/games", .render = api_games},
    {"/api/v1/games/#", .render = api_game},
    {"/api/v1/players", .render = api_players},
    {"/api/v1/players/*", .render = api_player},
    {"/api/v1/players/*/games", .render = api_player_games},
    {"/api/v1/live", .render = api_live, .shows_live = true},
    {"/api/v1/contests", .render = api_contests},
    {"/api/v1/contests/*", .render = api_contest},
    {"/api/v1/news", .render = api_news},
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
static bool take_part(char wanted, const char **path, struct query *query)
{
    const char *start = *path;

    if (wanted == '#')
        return request_take_number(path, &query->number);
    if (wanted != '*')
        return *(*path)++ == wanted;
    *path += strcspn(start, "/");
    return *path > start && take_name(start, (size_t)(*path - start), query->name);
}

static bool matches(const char *pattern, const char *path, struct query *query)
{
    for (; *pattern; pattern++)
        if (!take_part(*pattern, &path, query))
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
        if (strcmp(text, board_rules[*board].name) == 0)
            return true;
    return false;
}

/* A day, or a month's first. */
static bool take_date(const char *text, int64_t *when)
{
    struct tm date = {.tm_mday = 1};
    const char *end = strptime(text, strlen(text) > strlen("2027-01") ? "%Y-%m-%d" : "%Y-%m", &date);
    int day = date.tm_mday;

    *when = timegm(&date);
    return end && *end == '\0' && date.tm_mday == day && *when > 0;
}

static struct fault take_parameter(const char *name, const char *value, struct query *query)
{
    bool is_start = strcmp(name, "start") == 0;
    bool has_name_in_path = strchr(query->resource->pattern, '*');
    bool is_search = strcmp(name, "name") == 0 && !has_name_in_path;
    int64_t limit = query->limit;

    if ((is_start || is_search) && !take_name(value, strlen(value), is_start ? query->start : query->name))
        return bad_request("A name has at most 80 characters.");
    if (strcmp(name, "from") == 0 && !take_whole_number(value, &query->from))
        return bad_request("\"from\" must be a game's number.");
    if (strcmp(name, "board") == 0 && !take_board(value, &query->board))
        return bad_request("\"board\" must be all, month, week, winners or deepest.");
    if (strcmp(name, "date") == 0 && !take_date(value, &query->when))
        return bad_request("\"date\" must be a day or a month, such as 2027-01-04 or 2027-01.");
    if (strcmp(name, "limit") == 0 && (!take_whole_number(value, &limit) || limit < 1 || limit > LISTING_MOST_LINES))
        return bad_request("\"limit\" must be a number from 1 to 100.");
    query->limit = (int)limit;
    return (struct fault){0};
}

/* Unknown parameters are passed over, since other sites add their own to links. */
static struct fault take_query(const char *text, struct query *query)
{
    struct evkeyvalq parameters;
    struct fault fault = {0};

    if (evhttp_parse_query_str(text, &parameters) != 0)
        return bad_request("The query must have the form name=value&name=value.");
    for (struct evkeyval *each = TAILQ_FIRST(&parameters); each && !fault.status; each = TAILQ_NEXT(each, next))
        fault = take_parameter(each->key, each->value, query);
    evhttp_clear_headers(&parameters);
    return fault;
}

struct fault router_resolve(const struct web_request *request, const char *host, struct query *query)
{
    for (const struct resource *resource = resources; resource < resources + COUNT_OF(resources); resource++) {
        memset(query, 0, sizeof *query);
        if (!matches(resource->pattern, request->path, query))
            continue;
        query->resource = resource;
        query->limit = PAGE_LENGTH;
        text_copy(query->host, sizeof query->host, host);
        return resource->render ? take_query(request->query, query) : (struct fault){0};
    }
    return FAULT_NOT_FOUND;
}
