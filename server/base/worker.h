/* Threads for whatever would block the event loop. */
#ifndef SERVER_BASE_WORKER_H
#define SERVER_BASE_WORKER_H

#include <sys/queue.h>

struct event_base;
struct worker;

struct job {
    void (*run)(struct job *job);  /* On a worker's thread. */
    void (*done)(struct job *job); /* Afterwards, on the loop. */
    STAILQ_ENTRY(job) link;
};

/* NULL if it cannot be started. */
struct worker *worker_new(struct event_base *base, int threads);
/* Only once it has no jobs. */
void worker_free(struct worker *worker);

void worker_submit(struct worker *worker, struct job *job);
/* Jobs submitted and not yet done. */
int worker_load(const struct worker *worker);

#endif
