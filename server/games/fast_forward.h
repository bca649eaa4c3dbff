/* Plays a recording through a fresh process, unseen: to resume a game, or to check its score. */
#ifndef SERVER_GAMES_FAST_FORWARD_H
#define SERVER_GAMES_FAST_FORWARD_H

#include "scores/saves.h"
#include "server/games/input_fetch.h"
#include "server/games/process.h"

enum fast_forward_end {
    FORWARD_READY,         /* `process` waits for the next input, and is the caller's to take. */
    FORWARD_FINISHED,      /* The game ended. */
    FORWARD_CRASHED,       /* At `reached`. */
    FORWARD_UNSTARTED,     /* No process could be had, or no inputs just now. */
    FORWARD_UNREADABLE,    /* Some of the inputs are damaged. */
    FORWARD_UNKNOWN_RULES, /* The game program does not have the rules that the game was played by. */
    FORWARD_GONE,          /* The recording has been deleted. */
};

struct fast_forward {
    /* Set by the caller. `outcome` is given for a finished game, and lasts for the call. */
    void (*done)(struct fast_forward *forward, enum fast_forward_end end, struct wire *outcome);
    void (*level)(struct fast_forward *forward, uint32_t inputs, int depth); /* Optional: a level was reached. */
    void (*advanced)(struct fast_forward *forward);                          /* Optional: `reached` has moved on. */
    /* Optional: the game at `reached`, once that has passed `snapshot_due`, which the callee may move on. */
    void (*snapshot)(struct fast_forward *forward, const uint8_t *bytes, size_t size);
    uint32_t snapshot_due;
    struct recording *recording;
    struct db_reader *reader;          /* For more of its inputs. */
    struct address *payer;             /* Optional: who is charged for the processor time. */
    uint32_t careful_from, careful_to; /* Inputs between these bytes go one at a time, to find the one that crashes. */
    bool stops_short;                  /* After `stop_after` inputs, or before the last, which would end the game. */
    uint32_t stop_after;

    struct process *process;
    struct input_fetch *fetch;
    struct mark reached, sending; /* The start and end of the inputs being played. */
    bool set_up, snapshotting;
};

/* Returns false, without calling `done`, if the server is out of descriptors. */
bool fast_forward_start(struct fast_forward *forward, struct processes *processes);
void fast_forward_cancel(struct fast_forward *forward);

#endif
