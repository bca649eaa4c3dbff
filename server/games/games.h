/* All the games that are being played or replayed, and what they need from the layers below. */
#ifndef SERVER_GAMES_GAMES_H
#define SERVER_GAMES_GAMES_H

#include "server/base/runtime.h"
#include "server/database/storage.h"

struct address;

TAILQ_HEAD(live_games, live_game);

struct games {
    struct runtime *runtime;
    const struct storage *storage;
    struct processes *processes;
    struct live_games live; /* Oldest first. */
    struct live_games closed;
    struct event *reaper; /* Frees those. */
    LIST_HEAD(, follower) followers;
    int awake, replays;
};

void games_init(struct games *games, struct runtime *runtime, const struct storage *storage,
                struct processes *processes);
void games_clear(struct games *games);
void games_tick(struct games *games);
bool games_are_idle(const struct games *games);

/* Counts a replay against the server and the address, which it holds. False if either has as many as it may. */
bool games_begin_replay(struct games *games, struct address *address);
void games_end_replay(struct games *games, struct address *address);

int games_count_playing(const struct games *games);
int games_count_watchers(const struct games *games);

#endif
