#include "server/session/errand.h"

#include "server/core/memory.h"
#include "server/server.h"
#include "server/session/session.h"
#include <sodium.h>
#include <stdlib.h>

void *errand_new(struct session *session, size_t size)
{
    struct errand *errand = allocate(size);

    errand->session = session;
    errand->size = size;
    return errand;
}

static void begin(struct errand *errand, void (*done)(struct errand *))
{
    errand->next = errand->session->errand;
    errand->session->errand = errand;
    errand->under_way = true;
    errand->done = done;
}

static void finish(struct errand *errand)
{
    struct session *session = errand->session;
    struct errand **link = &session->errand;

    while (*link != errand)
        link = &(*link)->next;
    *link = errand->next;
    errand->under_way = false;
    errand->done(errand);
    if (!errand->under_way) {
        sodium_memzero(errand, errand->size);
        free(errand);
    }
    session_refresh_soon(session);
}

static void run_task(struct task *task, struct database *database)
{
    struct errand *errand = CONTAINER_OF(task, struct errand, task);

    errand->query(errand, database);
}

static void finish_task(struct task *task)
{
    struct errand *errand = CONTAINER_OF(task, struct errand, task);

    errand->succeeded = task->succeeded;
    finish(errand);
}

void errand_store(struct errand *errand, enum task_kind kind, void (*query)(struct errand *, struct database *),
                  void (*done)(struct errand *))
{
    begin(errand, done);
    errand->query = query;
    errand->task = (struct task){.kind = kind, .run = run_task, .done = finish_task};
    storage_submit(errand->session->server->storage, &errand->task);
}

static void run_job(struct job *job)
{
    struct errand *errand = CONTAINER_OF(job, struct errand, job);

    errand->work(errand);
}

static void finish_job(struct job *job)
{
    finish(CONTAINER_OF(job, struct errand, job));
}

void errand_work(struct errand *errand, struct worker *worker, void (*work)(struct errand *),
                 void (*done)(struct errand *))
{
    begin(errand, done);
    errand->work = work;
    errand->job = (struct job){.run = run_job, .done = finish_job};
    worker_submit(worker, &errand->job);
}

bool errand_confirm(struct errand *errand)
{
    if (!errand->succeeded)
        session_notice(errand->session,
                       "The server's disk is not working just now. Nothing has changed: please try later.");
    return errand->succeeded;
}
