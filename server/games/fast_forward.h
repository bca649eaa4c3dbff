/* Plays a recording through a fresh process, unseen: to resume a game, or to check its score. */
#ifndef SERVER_GAMES_FAST_FORWARD_H
#define SERVER_GAMES_FAST_FORWARD_H

#include "scores/saves.h"
#include "server/games/process.h"

enum fast_forward_end {
    FORWARD_READY,     /* `process` waits for the next input, and is the caller's to take. */
    FORWARD_FINISHED,  /* The game ended. */
    FORWARD_CRASHED,   /* At `reached`. */
    FORWARD_UNSTARTED, /* No process could be had. */
};

struct fast_forward {
    /* Set by the caller. `outcome` is given for a finished game, and lasts for the call. */
    void (*done)(struct fast_forward *forward, enum fast_forward_end end, struct wire *outcome);
    void (*level)(struct fast_forward *forward, uint32_t inputs, int depth); /* Optional: a level was reached. */
    /* Optional: the game at `reached`, once that has passed `snapshot_due`, which the callee may move on. */
    void (*snapshot)(struct fast_forward *forward, const uint8_t *bytes, size_t size);
    uint32_t snapshot_due;
    const struct recording *recording;
    struct address *payer;             /* Optional: who is charged for the processor time. */
    uint32_t careful_from, careful_to; /* Inputs between these bytes go one at a time, to find the one that crashes. */

    struct process *process;
    struct mark reached, sending; /* The start and end of the inputs being played. */
    bool set_up, snapshotting;
};

/* Returns false, without calling `done`, if the server is out of descriptors. */
bool fast_forward_start(struct fast_forward *forward, struct processes *processes);
void fast_forward_cancel(struct fast_forward *forward);

#endif
