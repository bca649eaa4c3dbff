/* A job done for a session. Until it is done, the session takes no key, shows nothing and is not freed. */
#ifndef SERVER_SESSION_SESSION_JOB_H
#define SERVER_SESSION_SESSION_JOB_H

#include "server/base/worker.h"
#include <stddef.h>

struct session;

/* The first member of whatever the job needs. All of that is wiped and freed after `done`, unless it is sent on. */
struct session_job {
    struct job job;
    struct session *session; /* Not for `run`. It may have ended by the time of `done`. */
    void (*done)(struct job *job);
    size_t size;
    bool under_way;
};

void *session_job_new(struct session *session, size_t size);
/* Returns the job to submit, to a worker or to the database. */
struct job *session_job_begin(struct session_job *job, void (*run)(struct job *, struct database *),
                              void (*done)(struct job *));
/* For `run` and `done`: what session_job_new() returned. */
void *session_job_data(struct job *job);
struct session *session_job_session(struct job *job);

/* After a database job: returns whether it succeeded, and tells the player if not. */
bool session_job_confirm(struct job *job);

#endif
