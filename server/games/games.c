#include "server/games/games.h"

#include "server/base/memory.h"
#include "server/games/followers.h"
#include "server/games/live_game.h"
#include "server/games/watchers.h"
#include "server/net/address.h"
#include <event2/event.h>

static void free_closed(evutil_socket_t unused, short what, void *argument)
{
    struct games *games = argument;
    struct live_game *game = TAILQ_FIRST(&games->closed);

    (void)unused, (void)what;
    TAILQ_INIT(&games->closed);
    for (struct live_game *next; game; game = next) {
        next = TAILQ_NEXT(game, link);
        live_game_free(game);
    }
}

void games_init(struct games *games, struct runtime *runtime, const struct storage *storage,
                struct processes *processes)
{
    *games = (struct games){.runtime = runtime, .storage = storage, .processes = processes};
    TAILQ_INIT(&games->live);
    TAILQ_INIT(&games->closed);
    games->reaper = require(evtimer_new(runtime->loop, free_closed, games));
}

void games_clear(struct games *games)
{
    if (games->reaper)
        event_free(games->reaper);
}

void games_tick(struct games *games)
{
    for (struct live_game *game = TAILQ_FIRST(&games->live), *next; game; game = next) {
        next = TAILQ_NEXT(game, link);
        if (game->state != LIVE_GAME_CLOSED) /* By a key that an earlier one let through. The rest wait a tick. */
            live_game_tick(game);
    }
    followers_update(games);
}

bool games_are_idle(const struct games *games)
{
    return TAILQ_EMPTY(&games->live) && TAILQ_EMPTY(&games->closed) && games->replays == 0;
}

bool games_begin_replay(struct games *games, struct address *address)
{
    int most = games->runtime->settings.replays;

    if ((most > 0 && games->replays >= most) || !address_may_replay(address))
        return false;
    games->replays++;
    address_note_replay(address_hold(address), 1);
    return true;
}

void games_end_replay(struct games *games, struct address *address)
{
    games->replays--;
    address_note_replay(address, -1);
    address_release(address);
}

int games_count_playing(const struct games *games)
{
    const struct live_game *game;
    int count = 0;

    TAILQ_FOREACH (game, &games->live, link)
        count += game->controller != NULL;
    return count;
}

int games_count_watchers(const struct games *games)
{
    const struct live_game *game;
    int count = 0;

    TAILQ_FOREACH (game, &games->live, link)
        count += watchers_count(game);
    return count;
}
