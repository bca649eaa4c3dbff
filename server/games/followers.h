/* A watcher who outlasts a live game: it waits while the player is away, and joins them again when they are back. */
#ifndef SERVER_GAMES_FOLLOWERS_H
#define SERVER_GAMES_FOLLOWERS_H

#include "server/games/watchers.h"
#include <time.h>

struct games;

struct follow_target {
    struct player *player; /* NULL for whoever is deepest. */
    int64_t number;        /* If not 0, only this game of the player's. */
};

struct follower {
    struct watcher watcher; /* Its owner sets `viewer`, `frame` and `heard`. Its game is NULL while it waits. */
    void (*changed)(struct follower *follower);                   /* It has joined a game, or begun to wait. */
    void (*stopped)(struct follower *follower, const char *text); /* There will be no more to see. */

    struct games *games; /* NULL unless it is following. */
    struct follow_target target;
    struct player *player; /* The target's, or the last who was deepest, or NULL. */
    struct game_end end;   /* Of the last game shown, if `ended` is not 0. */
    time_t ended;
    int64_t stays_until; /* Time for reading that. */
    LIST_ENTRY(follower) link;
};

/* It begins with `game`, if that is not NULL. Calls `changed`. */
void follower_start(struct follower *follower, struct games *games, struct follow_target target,
                    struct live_game *game);
/* Does nothing to one that is not following. */
void follower_stop(struct follower *follower);

/* Brings them all up to date: at each tick, and when a game has shown its first frame. */
void followers_update(struct games *games);

#endif
