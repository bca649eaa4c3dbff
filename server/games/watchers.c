#include "server/games/watchers.h"

#include "server/base/clock.h"
#include "server/base/memory.h"
#include "server/games/live_game.h"
#include "server/players/player.h"
#include "server/server.h"
#include <event2/event.h>
#include <stdlib.h>

/* A round shows everyone the latest frame. The rest after it grows with the crowd, which bounds their share of time. */
enum { SERVED_AT_ONCE = 2, SHORTEST_REST_MS = 1, WATCHERS_PER_MS_OF_REST = 10 };

struct changes {
    uint32_t rows;
    unsigned events;
    bool any;
};

struct watchers {
    struct event *timer;
    LIST_HEAD(, watcher) all;
    int size;
    struct watcher *next; /* In this round; NULL between rounds. */
    struct changes this_round, since;
};

bool watchers_allowed(const struct live_game *live_game)
{
    return live_game->controller && live_game->has_view && live_game->state != LIVE_GAME_ENDING &&
           !live_game->recorder.player->preferences.no_watchers;
}

int watchers_count(const struct live_game *live_game)
{
    return live_game->watchers ? live_game->watchers->size : 0;
}

static void rest(struct watchers *watchers)
{
    if (watchers->since.any && !evtimer_pending(watchers->timer, NULL))
        clock_set_timer(watchers->timer, SHORTEST_REST_MS + watchers->size / WATCHERS_PER_MS_OF_REST);
}

static void serve(evutil_socket_t unused, short what, void *argument)
{
    struct live_game *live_game = argument;
    struct watchers *watchers = live_game->watchers;

    (void)unused, (void)what;
    if (live_game->recorder.player->preferences.no_watchers) {
        watchers_dismiss(live_game, "The player would rather not be watched.");
        return;
    }
    if (!watchers->next) {
        watchers->next = LIST_FIRST(&watchers->all);
        watchers->this_round = watchers->since;
        watchers->since = (struct changes){0};
    }
    for (int i = 0; i < SERVED_AT_ONCE && watchers->next; i++) {
        struct watcher *watcher = watchers->next;

        watchers->next = LIST_NEXT(watcher, link);
        watcher->frame(watcher, watchers->this_round.rows | watchers->since.rows, watchers->this_round.events);
    }
    if (watchers->next)
        clock_set_timer(watchers->timer, 0);
    else
        rest(watchers);
}

void watchers_note_frame(struct live_game *live_game)
{
    struct watchers *watchers = live_game->watchers;

    if (!watchers)
        return;
    watchers->since = (struct changes){watchers->since.rows | live_game->view.screen.changed_rows,
                                       watchers->since.events | live_game->view.events, true};
    rest(watchers);
}

static void resize(struct live_game *live_game, int change)
{
    live_game->watchers->size += change;
    live_game->recorder.server->counters.watching += change;
    if (live_game->controller)
        live_game->controller->events->watched(live_game->controller);
}

void watchers_join(struct live_game *live_game, struct watcher *watcher)
{
    if (!live_game->watchers) {
        live_game->watchers = allocate(sizeof *live_game->watchers);
        live_game->watchers->timer = require(evtimer_new(live_game->recorder.server->base, serve, live_game));
    }
    watcher->live_game = live_game;
    LIST_INSERT_HEAD(&live_game->watchers->all, watcher, link);
    resize(live_game, 1);
}

void watchers_leave(struct watcher *watcher)
{
    struct live_game *live_game = watcher->live_game;

    if (!live_game)
        return;
    if (live_game->watchers->next == watcher)
        live_game->watchers->next = LIST_NEXT(watcher, link);
    LIST_REMOVE(watcher, link);
    watcher->live_game = NULL;
    resize(live_game, -1);
}

void watchers_dismiss(struct live_game *live_game, const char *text)
{
    struct watcher *watcher;

    if (!live_game->watchers)
        return;
    while ((watcher = LIST_FIRST(&live_game->watchers->all))) {
        watchers_leave(watcher);
        watcher->dismissed(watcher, text);
    }
    event_free(live_game->watchers->timer);
    free(live_game->watchers);
    live_game->watchers = NULL;
}
