#include "server/games/watchers.h"

#include "server/base/clock.h"
#include "server/base/memory.h"
#include "server/games/games.h"
#include "server/games/live_game.h"
#include "server/players/player.h"
#include <event2/event.h>
#include <stdlib.h>

/* A round shows every watcher the latest frame. The pause after it grows with their number, to bound their cost. */
enum { SERVED_AT_ONCE = 2, SHORTEST_PAUSE_MS = 1, WATCHERS_PER_MS_OF_PAUSE = 10 };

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

bool watchers_may_follow(const struct account *account, const struct preferences *preferences)
{
    return !preferences->no_watchers && !(account->roles & ACCOUNT_BANNED);
}

bool watchers_are_welcome(const struct player *player)
{
    return !player->deleted && watchers_may_follow(&player->account, &player->preferences);
}

bool watchers_allowed(const struct live_game *game)
{
    return game->controller && game->has_view && game->state != LIVE_GAME_ENDING && !game->resigning &&
           !live_game_is_secret(game) && watchers_are_welcome(game->recorder.player);
}

int watchers_count(const struct live_game *game)
{
    return game->watchers ? game->watchers->size : 0;
}

struct watcher *watchers_next(const struct live_game *game, const struct watcher *previous)
{
    if (previous)
        return LIST_NEXT(previous, link);
    return game->watchers ? LIST_FIRST(&game->watchers->all) : NULL;
}

static void schedule_round(struct watchers *watchers)
{
    if (watchers->since.any && !evtimer_pending(watchers->timer, NULL))
        clock_set_timer(watchers->timer, SHORTEST_PAUSE_MS + watchers->size / WATCHERS_PER_MS_OF_PAUSE);
}

static void serve(evutil_socket_t unused, short what, void *argument)
{
    struct live_game *game = argument;
    struct watchers *watchers = game->watchers;

    (void)unused, (void)what;
    if (!watchers_are_welcome(game->recorder.player)) {
        watchers_dismiss(game, NULL);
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
        schedule_round(watchers);
}

void watchers_note_frame(struct live_game *game)
{
    struct watchers *watchers = game->watchers;

    if (!watchers)
        return;
    watchers->since = (struct changes){watchers->since.rows | game->view.screen.changed_rows,
                                       watchers->since.events | game->view.events, true};
    schedule_round(watchers);
}

static void resize(struct live_game *game, int change)
{
    game->watchers->size += change;

    if (game->controller)
        game->controller->events->watched(game->controller);
}

void watchers_join(struct live_game *game, struct watcher *watcher)
{
    if (!game->watchers) {
        game->watchers = allocate(sizeof *game->watchers);
        game->watchers->timer = require(evtimer_new(game->games->runtime->loop, serve, game));
    }
    watcher->game = game;
    LIST_INSERT_HEAD(&game->watchers->all, watcher, link);
    resize(game, 1);
}

void watchers_leave(struct watcher *watcher)
{
    struct live_game *game = watcher->game;

    if (!game)
        return;
    if (game->watchers->next == watcher)
        game->watchers->next = LIST_NEXT(watcher, link);
    LIST_REMOVE(watcher, link);
    watcher->game = NULL;
    resize(game, -1);
}

void watchers_dismiss(struct live_game *game, const struct game_end *end)
{
    if (!game->watchers)
        return;
    while (!LIST_EMPTY(&game->watchers->all)) {
        struct watcher *watcher = LIST_FIRST(&game->watchers->all);

        watchers_leave(watcher);
        watcher->dismissed(watcher, end);
    }
    event_free(game->watchers->timer);
    free(game->watchers);
    game->watchers = NULL;
}
