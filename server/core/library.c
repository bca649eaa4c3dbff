#include "server/core/library.h"

#include "protocol/common.h"
#include "server/core/log.h"
#include "server/core/memory.h"
#include "server/core/worker.h"
#include <stdlib.h>

struct library {
    struct database *database;
    struct worker *worker;
    STAILQ_HEAD(, lookup) queue;
    int load;
    struct job job;
    struct lookup *current; /* The thread's. */
};

static void run_current(struct job *job)
{
    struct library *library = CONTAINER_OF(job, struct library, job);

    database_begin(library->database, false);
    library->current->run(library->current, library->database);
    library->current->succeeded = database_commit(library->database);
}

/* One at a time: the gaps between them let the writer start its log afresh. */
static void start_next(struct library *library)
{
    if (library->current || !(library->current = STAILQ_FIRST(&library->queue)))
        return;
    STAILQ_REMOVE_HEAD(&library->queue, link);
    worker_submit(library->worker, &library->job);
}

static void finish_current(struct job *job)
{
    struct library *library = CONTAINER_OF(job, struct library, job);
    struct lookup *lookup = library->current;

    library->current = NULL;
    library->load--;
    start_next(library);
    lookup->done(lookup);
}

struct library *library_open(struct event_base *base)
{
    struct library *library = allocate(sizeof *library);
    char error[DATABASE_ERROR_SIZE];

    STAILQ_INIT(&library->queue);
    library->job = (struct job){.run = run_current, .done = finish_current};
    if (!(library->database = database_open_reader("rogue.db", error)))
        log_line("cannot open rogue.db for reading: %s", error);
    else if ((library->worker = worker_new(base, 1)))
        return library;
    library_close(library);
    return NULL;
}

void library_close(struct library *library)
{
    if (!library)
        return;
    worker_free(library->worker);
    database_close(library->database);
    free(library);
}

void library_submit(struct library *library, struct lookup *lookup)
{
    STAILQ_INSERT_TAIL(&library->queue, lookup, link);
    library->load++;
    start_next(library);
}

int library_load(const struct library *library)
{
    return library->load;
}
