/*
 * Starts a process for a game, and plays its record through it. A crash is tried again; one that keeps coming at
 * the same place is tried without the snapshot; and an input that crashes even then is taken off the record.
 */
#ifndef SERVER_GAMES_RESUME_H
#define SERVER_GAMES_RESUME_H

#include "server/games/fast_forward.h"

struct games;
struct resume;

enum { NOTHING_UNSEEN = UINT32_MAX };

struct resume_result {
    enum fast_forward_end end; /* Unless the game is ready or finished, it has given up. */
    struct process *process;
    struct wire *outcome;
    struct mark from, reached; /* The first is of its snapshot, or zero. */
    bool rewound;
    bool unreadable; /* Damage is why it has given up. */
};

struct resume_request {
    int64_t save;
    struct recording unstored; /* Taken over, for a game whose `save` is 0. */
    uint32_t unseen_from;      /* The player has been shown nothing of the inputs from this byte on. */
    int delay_ms;
    void (*done)(void *owner, const struct resume_result *result); /* Never from within resume_start(). */
    void *owner;
    struct address *payer;
};

/* It frees itself when done. */
struct resume *resume_start(struct games *games, const struct resume_request *request);
void resume_cancel(struct resume *resume);

#endif
