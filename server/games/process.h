/* One sandboxed game process, held to the rules of its channel and to a deadline for each request. */
#ifndef SERVER_GAMES_PROCESS_H
#define SERVER_GAMES_PROCESS_H

#include "protocol/channel/channel.h"
#include "protocol/wire.h"

struct address;
struct process;
struct processes;
struct runtime;
struct spawner;

enum reply_result {
    REPLY_TAKEN,   /* The handler may have stopped the process, or freed its owner. */
    REPLY_LATER,   /* It has done neither, and is to be given the same reply again in a moment. */
    REPLY_GARBAGE, /* It has done neither, and the process is now lost. */
};

struct process_events {
    enum reply_result (*reply)(void *owner, enum reply type, struct wire *body);
    /* The process is freed already. `reason` is NULL if it never started. */
    void (*lost)(void *owner, const char *reason);
};

/*
 * NULL if the server is out of descriptors. Until it is handed over, `payer` is charged for its processor time, and its
 * replies wait while that address is in debt. `payer` may be NULL.
 */
struct process *process_start(struct processes *processes, struct address *payer, const struct process_events *events,
                              void *owner);
void process_hand_over(struct process *process, const struct process_events *events, void *owner);
/* `process` may be NULL. */
void process_stop(struct process *process);

/*
 * Starts the deadline, which runs until process_settle(). A game that speaks unasked is lost. A body that is too large,
 * as that of a damaged record can be, is left out, so the game refuses the request.
 */
void process_request(struct process *process, enum request type, const void *body, size_t size);
void process_settle(struct process *process);
/* Leaves its next reply unread for a while. */
void process_hold(struct process *process, int milliseconds);

struct processes *processes_new(struct runtime *runtime, struct spawner *spawner);
void processes_free(struct processes *processes);
/* Kills those that have passed their deadline. */
void processes_tick(struct processes *processes);

/* Starts one and waits for it, so it is only for before the loop runs. Logs why, if no sandbox can be had. */
bool processes_check(struct processes *processes);
/* Why the last one could not be started, or NULL. While there is a reason, another is tried every few seconds. */
const char *processes_fault(const struct processes *processes);

#endif
