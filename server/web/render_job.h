/* A page or an API answer being made on a reader's thread, from the database and from copies of the loop's state. */
#ifndef SERVER_WEB_RENDER_JOB_H
#define SERVER_WEB_RENDER_JOB_H

#include "scores/rankings.h"
#include "scores/reports/boards.h"
#include "server/base/settings.h"
#include "server/games/live_list.h"
#include "server/web/http/response.h"
#include <limits.h>

enum { PAGE_LENGTH = 25, PLAYER_BEST_GAMES = 5, HOST_SIZE = 256 };

struct render_job;
typedef void renderer(struct render_job *render, struct database *database);

/* A request, parsed and checked. Two that are the same byte for byte get the same answer. */
struct query {
    const struct resource *resource;
    int64_t number, from;
    int64_t when; /* A time in the week or month that is wanted, or 0 for this one. */
    int limit;
    enum board_kind board;
    char name[SCORE_NAME_SIZE], start[SCORE_NAME_SIZE];
    char host[HOST_SIZE];
};

/* What a replay has told of a game that 0.1 stored. See old_games.h. */
struct replayed {
    int64_t game; /* 0 for none. */
    struct history history;
    struct recap recap;
};

struct render_job {
    struct query query;
    int64_t now;
    struct club club;
    struct table_rules rules;
    int ports[ROUTE_COUNT]; /* 0 for a route that is not open. */
    bool has_mega65;
    char ssh_user[LOGIN_NAME_MAX]; /* Empty while SSH play is off. */
    struct live_list live;
    bool lacks_recap; /* The answer would be fuller with `replayed`. */
    struct replayed replayed;
    char headers[sizeof "Location: /games/9223372036854775807\r\n"]; /* For the response to point to. */
    struct response response;                                        /* It starts out as an empty success. */
    struct fault fault; /* If the renderer sets it, the response is thrown away. */
};

#define FAULT_UNREADABLE ((struct fault){HTTP_STATUS_SERVICE_UNAVAILABLE, "The scores cannot be read just now."})
#define FAULT_NO_GAME ((struct fault){HTTP_STATUS_NOT_FOUND, "There is no such game."})
#define FAULT_NO_REPLAY ((struct fault){HTTP_STATUS_NOT_FOUND, "There is no replay of that game."})
#define FAULT_NO_CONTEST ((struct fault){HTTP_STATUS_NOT_FOUND, "There is no contest of that name."})
#define FAULT_NO_PLAYER ((struct fault){HTTP_STATUS_NOT_FOUND, "There is no player of that name."})

/* Fills in the response, from the query's resource. */
void render_job_run(struct render_job *render, struct database *database);
/* Replaces the response, if the database could not be read. */
void render_job_fail(struct render_job *render);

/* That of the game which the query names, once catalog_find() has found it. False if there is none to show. */
bool render_job_outcome(struct render_job *render, struct database *database, struct outcome *outcome);

/* As JSON under /api/, and otherwise as a page. */
struct response render_error(const struct club *club, const char *path, struct fault fault);

#endif
