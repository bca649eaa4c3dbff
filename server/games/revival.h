/*
 * Brings a game to life from its record, whatever stands in the way. A crash is tried again; one that keeps coming at
 * the same place is tried without the snapshot; and an input that crashes even then is taken off the record.
 */
#ifndef SERVER_GAMES_REVIVAL_H
#define SERVER_GAMES_REVIVAL_H

#include "server/games/replay.h"

struct revival;

enum { NOTHING_UNSEEN = UINT32_MAX };

struct revival_result {
    enum replay_end end; /* After REPLAY_CRASHED or REPLAY_UNSTARTED, it has given up. */
    struct process *process;
    struct wire *outcome;
    struct mark reached;
    bool rewound;
};

struct revival_order {
    int64_t save;
    struct recording unstored; /* Taken over, for a game whose `save` is 0. */
    uint32_t unseen_from;      /* The player has been shown nothing of the inputs from this byte on. */
    int delay_ms;
    void (*done)(void *owner, const struct revival_result *result); /* Never from within revival_start(). */
    void *owner;
};

/* It frees itself when done. */
struct revival *revival_start(struct server *server, const struct revival_order *order);
void revival_cancel(struct revival *revival);

#endif
