#include "server/web/router.h"

#include "protocol/text.h"
#include "server/base/memory.h"
#include "server/web/api.h"
#include "server/web/assets.h"
#include "server/web/downloads/mega65.h"
#include "server/web/downloads/recording.h"
#include "server/web/downloads/xlogfile.h"
#include "server/web/monitoring.h"
#include "server/web/pages/connect_page.h"
#include "server/web/pages/contest_pages.h"
#include "server/web/pages/game.h"
#include "server/web/pages/game_text.h"
#include "server/web/pages/guide.h"
#include "server/web/pages/home.h"
#include "server/web/pages/lists.h"
#include "server/web/pages/news_pages.h"
#include "server/web/pages/play_page.h"
#include "server/web/pages/player.h"
#include "server/web/pages/replay.h"
#include "server/web/pages/screen_pages.h"
#include "server/web/pages/stats_page.h"
#include "server/web/pages/tv_page.h"
#include "server/web/pages/watch_pages.h"
#include <ctype.h>
#include <event2/http.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

#define PARAMETERS(...) ((const char *const[]){__VA_ARGS__, NULL})

const struct resource resources[] = {
    {"/", .render = home_render, .shows_live = true},
    {"/scores", .render = lists_render_scores, .parameters = PARAMETERS("board", "date", "name", "from")},
    {"/games", .render = lists_render_games, .parameters = PARAMETERS("from")},
    {"/games/#", .render = game_render},
    {"/games/#/replay", .render = replay_render, .socket = SOCKET_REPLAY},
    {"/games/#.txt", .render = game_text_render},
    {"/games/#.ttyrec", .serve = recording_serve_ttyrec},
    {"/games/#.cast", .serve = recording_serve_asciicast},
    {"/players", .render = player_render_list, .parameters = PARAMETERS("start")},
    {"/players/*", .render = player_render, .parameters = PARAMETERS("from")},
    {"/contests", .render = contest_pages_render_list, .parameters = PARAMETERS("from")},
    {"/contests/*", .render = contest_pages_render_table, .parameters = PARAMETERS("from")},
    {"/news", .render = news_pages_render_list, .parameters = PARAMETERS("from")},
    {"/news.atom", .render = news_pages_render_feed},
    {"/stats", .render = stats_page_render},
    {"/guide", .render = guide_render},
    {"/guide/*", .serve = assets_serve},
    {"/connect", .render = connect_page_render},
    {"/play", .render = play_page_render, .socket = SOCKET_PLAY},
    {"/watch", .render = lists_render_live, .parameters = PARAMETERS("from"), .shows_live = true},
    {"/watch/#", .render = watch_pages_render_game, .socket = SOCKET_WATCH_GAME, .shows_live = true},
    {"/watch/*", .render = watch_pages_render_player, .socket = SOCKET_WATCH_PLAYER},
    {"/deepest", .render = watch_pages_render_deepest, .socket = SOCKET_WATCH_DEEPEST},
    {"/tv", .render = tv_page_render, .shows_live = true},
    {"/api", .render = api_index},
    {"/api/v1", .render = api_index},
    {"/api/v1/scores", .render = api_scores, .parameters = PARAMETERS("board", "date", "name", "from", "limit"),
     .about = "Ranked games, best first"},
    {"/api/v1/games", .render = api_games, .parameters = PARAMETERS("from", "limit"),
     .about = "Finished games, newest first"},
    {"/api/v1/games/#", .render = api_game, .about = "One game, with its last screen, messages, pack and history"},
    {"/api/v1/players", .render = api_players, .parameters = PARAMETERS("name", "start", "limit"),
     .about = "Players, by name"},
    {"/api/v1/players/*", .render = api_player, .about = "One player's totals and best games"},
    {"/api/v1/players/*/games", .render = api_player_games, .parameters = PARAMETERS("from", "limit"),
     .about = "One player's games, newest first"},
    {"/api/v1/live", .render = api_live, .parameters = PARAMETERS("from", "limit"), .shows_live = true,
     .about = "The games that can be watched now"},
    {"/api/v1/contests", .render = api_contests, .parameters = PARAMETERS("from", "limit"),
     .about = "Contests that have not closed, and then the latest that have"},
    {"/api/v1/contests/*", .render = api_contest, .parameters = PARAMETERS("from", "limit"),
     .about = "One contest and its table"},
    {"/api/v1/news", .render = api_news, .parameters = PARAMETERS("from", "limit"), .about = "The news, newest first"},
    {"/api/v1/stats", .render = api_stats, .about = "Deaths, by killer and by level"},
    {"/xlogfile", .serve = xlogfile_serve},
    {"/mega65/*", .serve = mega65_serve},
    {"/healthz", .serve = monitoring_serve_health},
    {"/static/#/*", .serve = assets_serve},
    {"/robots.txt", .serve = assets_serve_robots},
    {0},
};

bool router_is_api(const char *path)
{
    return strcmp(path, "/api") == 0 || strncmp(path, "/api/", strlen("/api/")) == 0;
}

static struct fault bad_request(const char *text)
{
    return (struct fault){HTTP_STATUS_BAD_REQUEST, text};
}

/* Replaces all of `name`, whose every byte is part of the cache's key. A phone puts a space after each word. */
static bool take_name(const char *text, size_t length, char name[static SCORE_NAME_SIZE])
{
    while (length > 0 && isspace((unsigned char)text[length - 1]))
        length--;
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
    if (wanted == '/') { /* Joining a site's address to a path often doubles it. */
        *path += strspn(start, "/");
        return *path > start;
    }
    if (wanted != '*')
        return *(*path)++ == wanted;
    start += strspn(start, " ");
    *path = start + strcspn(start, "/");
    return *path > start && take_name(start, (size_t)(*path - start), query->name);
}

static bool matches(const char *pattern, const char *path, struct query *query)
{
    for (; *pattern; pattern++)
        if (!take_part(*pattern, &path, query))
            return false;
    return path[strspn(path, "/")] == '\0';
}

static bool take_whole_number(const char *text, int64_t *number)
{
    return request_take_number(&text, number) && *text == '\0';
}

static bool take_board(const char *text, enum board_kind *board)
{
    for (*board = 0; *board < BOARD_KIND_COUNT; ++*board)
        if (strcasecmp(text, board_rules[*board].name) == 0)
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
    bool is_search = strcmp(name, "name") == 0;
    int64_t limit = query->limit;

    if ((is_start || is_search) && !take_name(value, strlen(value), is_start ? query->start : query->name))
        return bad_request("A name has at most 80 characters.");
    if (strcmp(name, "from") == 0 && !take_whole_number(value, &query->from))
        return bad_request("\"from\" must be a game's number.");
    if (strcmp(name, "board") == 0 && !take_board(value, &query->board))
        return bad_request("\"board\" must be all, month, week, winners, deepest or bots.");
    if (strcmp(name, "date") == 0 && !take_date(value, &query->when))
        return bad_request("\"date\" must be a day or a month, such as 2027-01-04 or 2027-01.");
    if (strcmp(name, "limit") == 0 && (!take_whole_number(value, &limit) || limit < 1 || limit > LISTING_MOST_LINES))
        return bad_request("\"limit\" must be a number from 1 to 100.");
    query->limit = (int)limit;
    return (struct fault){0};
}

static bool has_parameter(const struct resource *resource, const char *name)
{
    for (const char *const *each = resource->parameters; each && *each; each++)
        if (strcmp(*each, name) == 0)
            return true;
    return false;
}

/* Some messengers add the likes of "from=timeline" to links. In the API that is still an error. */
static bool is_referral(const struct resource *resource, const char *name, const char *value)
{
    return strcmp(name, "from") == 0 && isalpha((unsigned char)value[0]) && !router_is_api(resource->pattern);
}

/*
 * A parameter that has no value, or is not one of the resource's, is passed over, since other sites add their own to
 * links. libevent's parser would refuse the whole query for one that has no "=".
 */
static struct fault take_query(const char *text, struct query *query)
{
    char copy[TARGET_SIZE], *rest = copy;
    struct fault fault = {0};

    text_copy(copy, sizeof copy, text);
    while (rest && !fault.status) {
        char *value = strsep(&rest, "&");
        const char *name = strsep(&value, "=");

        if (!value || !value[0] || !has_parameter(query->resource, name))
            continue;
        value = require(evhttp_uridecode(value, true, NULL));
        if (!is_referral(query->resource, name, value))
            fault = take_parameter(name, value, query);
        free(value);
    }
    return fault;
}

struct fault router_resolve(const struct web_request *request, const char *host, struct query *query)
{
    for (const struct resource *resource = resources; resource->pattern; resource++) {
        memset(query, 0, sizeof *query);
        if (!matches(resource->pattern, request->path, query))
            continue;
        query->resource = resource;
        query->limit = PAGE_LENGTH;
        text_copy(query->host, sizeof query->host, host);
        return take_query(request->query, query);
    }
    return FAULT_NOT_FOUND;
}
