#include "server/session/session_job.h"

#include "server/base/memory.h"
#include "server/server.h"
#include "server/session/session.h"
#include <sodium.h>
#include <stdlib.h>

void *session_job_new(struct session *session, size_t size)
{
    struct session_job *session_job = allocate(size);

    session_job->session = session;
    session_job->size = size;
    return session_job;
}

static void begin(struct session_job *session_job, void (*done)(struct session_job *))
{
    session_job->next = session_job->session->session_job;
    session_job->session->session_job = session_job;
    session_job->under_way = true;
    session_job->done = done;
}

static void finish(struct session_job *session_job)
{
    struct session *session = session_job->session;
    struct session_job **link = &session->session_job;

    while (*link != session_job)
        link = &(*link)->next;
    *link = session_job->next;
    session_job->under_way = false;
    session_job->done(session_job);
    if (!session_job->under_way) {
        sodium_memzero(session_job, session_job->size);
        free(session_job);
    }
    session_refresh_soon(session);
}

static void run_task(struct task *task, struct database *database)
{
    struct session_job *session_job = CONTAINER_OF(task, struct session_job, task);

    session_job->query(session_job, database);
}

static void finish_task(struct task *task)
{
    struct session_job *session_job = CONTAINER_OF(task, struct session_job, task);

    session_job->succeeded = task->succeeded;
    finish(session_job);
}

void session_job_store(struct session_job *session_job, enum task_kind kind,
                       void (*query)(struct session_job *, struct database *), void (*done)(struct session_job *))
{
    begin(session_job, done);
    session_job->query = query;
    session_job->task = (struct task){.kind = kind, .run = run_task, .done = finish_task};
    db_writer_submit(session_job->session->server->db_writer, &session_job->task);
}

static void run_job(struct job *job)
{
    struct session_job *session_job = CONTAINER_OF(job, struct session_job, job);

    session_job->work(session_job);
}

static void finish_job(struct job *job)
{
    finish(CONTAINER_OF(job, struct session_job, job));
}

void session_job_work(struct session_job *session_job, struct worker *worker, void (*work)(struct session_job *),
                      void (*done)(struct session_job *))
{
    begin(session_job, done);
    session_job->work = work;
    session_job->job = (struct job){.run = run_job, .done = finish_job};
    worker_submit(worker, &session_job->job);
}

bool session_job_confirm(struct session_job *session_job)
{
    if (!session_job->succeeded)
        session_notice(session_job->session,
                       "The server's disk is not working just now. Nothing has changed: please try later.");
    return session_job->succeeded;
}
