/* Slow work done off the loop for a session, whose keys wait meanwhile. */
#ifndef SERVER_SESSION_ERRAND_H
#define SERVER_SESSION_ERRAND_H

#include "server/core/storage.h"
#include "server/core/worker.h"

struct session;

/* The first member of whatever the work needs. All of it is wiped and freed after `done`, unless that sends it on. */
struct errand {
    struct session *session; /* Not for the other thread. It may have ended by the time of `done`. */
    struct errand *next;     /* Of the same session. */
    bool under_way;
    size_t size;
    bool succeeded;
    void (*done)(struct errand *errand);
    void (*query)(struct errand *errand, struct database *database);
    void (*work)(struct errand *errand);
    struct task task;
    struct job job;
};

void *errand_new(struct session *session, size_t size);

void errand_store(struct errand *errand, enum task_kind kind, void (*query)(struct errand *, struct database *),
                  void (*done)(struct errand *));
void errand_work(struct errand *errand, struct worker *worker, void (*work)(struct errand *),
                 void (*done)(struct errand *));

/* After errand_store(): tells the player if it failed. */
bool errand_confirm(struct errand *errand);

#endif
