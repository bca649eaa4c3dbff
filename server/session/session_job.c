#include "server/session/session_job.h"

#include "server/base/memory.h"
#include "server/session/session.h"
#include <sodium.h>
#include <stdlib.h>

void *session_job_new(struct session *session, size_t size)
{
    struct session_job *job = allocate(size);

    job->session = session;
    job->size = size;
    return job;
}

void *session_job_data(struct job *job)
{
    return CONTAINER_OF(job, struct session_job, job);
}

struct session *session_job_session(struct job *job)
{
    return CONTAINER_OF(job, struct session_job, job)->session;
}

static void finish(struct job *finished)
{
    struct session_job *job = session_job_data(finished);
    struct session *session = job->session;

    session->jobs--;
    job->under_way = false;
    job->done(finished);
    if (!job->under_way) {
        sodium_memzero(job, job->size);
        free(job);
    }
    session_refresh_soon(session);
}

struct job *session_job_begin(struct session_job *job, void (*run)(struct job *, struct database *),
                              void (*done)(struct job *))
{
    job->session->jobs++;
    job->under_way = true;
    job->done = done;
    job->job = (struct job){.run = run, .done = finish};
    return &job->job;
}

bool session_job_confirm(struct job *job)
{
    if (job->damaged)
        session_notice(session_job_session(job),
                       "Some of the server's data is damaged. Nothing has changed: the operator is told.");
    else if (!job->succeeded)
        session_notice(session_job_session(job),
                       "The server's disk is not working just now. Nothing has changed: please try later.");
    return job->succeeded;
}
