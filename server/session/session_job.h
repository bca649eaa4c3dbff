/* Slow work done off the loop for a session, whose keys wait meanwhile. */
#ifndef SERVER_SESSION_SESSION_JOB_H
#define SERVER_SESSION_SESSION_JOB_H

#include "server/base/worker.h"
#include "server/database/db_writer.h"

struct session;

/* The first member of whatever the work needs. All of it is wiped and freed after `done`, unless that sends it on. */
struct session_job {
    struct session *session;  /* Not for the other thread. It may have ended by the time of `done`. */
    struct session_job *next; /* Of the same session. */
    bool under_way;
    size_t size;
    bool succeeded;
    void (*done)(struct session_job *session_job);
    void (*query)(struct session_job *session_job, struct database *database);
    void (*work)(struct session_job *session_job);
    struct task task;
    struct job job;
};

void *session_job_new(struct session *session, size_t size);

void session_job_store(struct session_job *session_job, enum task_kind kind,
                       void (*query)(struct session_job *, struct database *), void (*done)(struct session_job *));
void session_job_work(struct session_job *session_job, struct worker *worker, void (*work)(struct session_job *),
                      void (*done)(struct session_job *));

/* After session_job_store(): tells the player if it failed. */
bool session_job_confirm(struct session_job *session_job);

#endif
