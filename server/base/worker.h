/* Threads for whatever would block the event loop, and the jobs that they run. */
#ifndef SERVER_BASE_WORKER_H
#define SERVER_BASE_WORKER_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/queue.h>

struct database;
struct event_base;
struct worker;

/*
 * For a worker, the database's writer or one of its readers. Between being submitted and `done`, the job and all that
 * `run` uses belong to that thread, and must not be freed.
 */
struct job {
    void (*run)(struct job *job, struct database *database); /* On the thread. A plain worker has no database. */
    void (*done)(struct job *job);                           /* Afterwards, on the loop. */
    bool succeeded;      /* Set by the database's threads. On a plain worker, it is for `run` to set. */
    bool retry;          /* For the writer: see db_writer.h. */
    bool frees_space;    /* Likewise. */
    bool lacks_room;     /* From the writer: it is being run again on a full disk, so should do the least it can. */
    bool skips_saves;    /* For the writer: it changes no game in progress, so no bad snapshot can be why it failed. */
    bool stale;          /* From the writer: see db_writer_read(). */
    bool damaged;        /* It failed because of what is stored, so trying again is no use. */
    const char *purpose; /* Optional, for a report of damage: "cannot PURPOSE SUBJECT". */
    int64_t subject;
    STAILQ_ENTRY(job) link;
};
STAILQ_HEAD(jobs, job);

/* NULL if it cannot be started. */
struct worker *worker_new(struct event_base *base, int threads);
/* Only once it has no jobs. */
void worker_free(struct worker *worker);

void worker_submit(struct worker *worker, struct job *job);
/* Jobs submitted and not yet done. */
int worker_load(const struct worker *worker);

#endif
