#include "server/games/followers.h"

#include "server/base/clock.h"
#include "server/games/games.h"
#include "server/games/live_game.h"
#include "server/games/live_list.h"
#include "server/players/player.h"

enum { TOMBSTONE_MS = 6000 };

static void set_player(struct follower *follower, struct player *player)
{
    struct player *former = follower->player;

    follower->player = player ? player_hold(player) : NULL;
    if (former)
        player_release(former);
}

static void join(struct follower *follower, struct live_game *game)
{
    watchers_leave(&follower->watcher);
    set_player(follower, game->recorder.player);
    follower->ended = 0;
    watchers_join(game, &follower->watcher);
    follower->changed(follower);
}

static void on_dismissed(struct watcher *watcher, const struct game_end *end)
{
    struct follower *follower = CONTAINER_OF(watcher, struct follower, watcher);

    if (end) {
        follower->end = *end;
        follower->ended = time(NULL);
        follower->stays_until = clock_ms() + TOMBSTONE_MS;
    }
    follower->changed(follower);
}

static void give_up(struct follower *follower, const char *text)
{
    follower_stop(follower);
    follower->stopped(follower, text);
}

static struct live_game *find_game(struct follow_target target)
{
    struct live_game *game;

    LIST_FOREACH (game, &target.player->games, in_player)
        if (watchers_allowed(game) && (!target.number || recorder_number(&game->recorder) == target.number))
            break;
    return game;
}

/* Returns the game that it should move to, or NULL to stay as it is. */
static struct live_game *choose_game(const struct follower *follower, struct live_game *deepest)
{
    const struct live_game *shown = follower->watcher.game;

    if (follower->target.player)
        return shown ? NULL : find_game(follower->target);
    if (shown && (!deepest || !watchers_allowed(shown) || !live_list_is_deeper(deepest, shown)))
        return NULL; /* One that is ending is seen to its end. */
    return deepest;
}

static void update(struct follower *follower, struct live_game *deepest)
{
    struct live_game *game;

    if (follower->player && !watchers_are_welcome(follower->player)) {
        if (follower->target.player) {
            give_up(follower, "The player would rather not be watched.");
            return;
        }
        watchers_leave(&follower->watcher);
        set_player(follower, NULL);
        follower->ended = 0;
        follower->changed(follower);
    }
    if (clock_ms() < follower->stays_until)
        return;
    game = choose_game(follower, deepest);
    if (game)
        join(follower, game);
    else if (follower->target.number && follower->ended)
        give_up(follower, "That game is over.");
}

void follower_start(struct follower *follower, struct games *games, struct follow_target target, struct live_game *game)
{
    follower->games = games;
    follower->target = target;
    follower->ended = follower->stays_until = 0;
    follower->watcher.dismissed = on_dismissed;
    set_player(follower, target.player);
    LIST_INSERT_HEAD(&games->followers, follower, link);
    if (!game)
        game = target.player ? find_game(target) : live_list_find_deepest(games);
    if (game)
        join(follower, game);
    else
        follower->changed(follower);
}

void follower_stop(struct follower *follower)
{
    if (!follower->games)
        return;
    watchers_leave(&follower->watcher);
    set_player(follower, NULL);
    LIST_REMOVE(follower, link);
    follower->games = NULL;
}

void followers_update(struct games *games)
{
    struct live_game *deepest = LIST_EMPTY(&games->followers) ? NULL : live_list_find_deepest(games);

    for (struct follower *follower = LIST_FIRST(&games->followers), *next; follower; follower = next) {
        next = LIST_NEXT(follower, link);
        update(follower, deepest);
    }
}
