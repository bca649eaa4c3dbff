#include "server/database/db_reader.h"

#include "protocol/common.h"
#include "server/base/log.h"
#include "server/base/memory.h"
#include "server/base/worker.h"
#include <stdlib.h>

struct db_reader {
    struct database *database;
    struct worker *worker;
    STAILQ_HEAD(, lookup) queue;
    int load;
    struct job job;
    struct lookup *current; /* The thread's. */
};

static void run_current(struct job *job)
{
    struct db_reader *db_reader = CONTAINER_OF(job, struct db_reader, job);

    database_begin(db_reader->database, false);
    db_reader->current->run(db_reader->current, db_reader->database);
    db_reader->current->succeeded = database_commit(db_reader->database);
}

/* One at a time: the gaps between them let the writer start its log afresh. */
static void start_next(struct db_reader *db_reader)
{
    if (db_reader->current || !(db_reader->current = STAILQ_FIRST(&db_reader->queue)))
        return;
    STAILQ_REMOVE_HEAD(&db_reader->queue, link);
    worker_submit(db_reader->worker, &db_reader->job);
}

static void finish_current(struct job *job)
{
    struct db_reader *db_reader = CONTAINER_OF(job, struct db_reader, job);
    struct lookup *lookup = db_reader->current;

    db_reader->current = NULL;
    db_reader->load--;
    start_next(db_reader);
    lookup->done(lookup);
}

struct db_reader *db_reader_open(struct event_base *base)
{
    struct db_reader *db_reader = allocate(sizeof *db_reader);
    char error[DATABASE_ERROR_SIZE];

    STAILQ_INIT(&db_reader->queue);
    db_reader->job = (struct job){.run = run_current, .done = finish_current};
    if (!(db_reader->database = database_open_reader("rogue.db", error)))
        log_line("cannot open rogue.db for reading: %s", error);
    else if ((db_reader->worker = worker_new(base, 1)))
        return db_reader;
    db_reader_close(db_reader);
    return NULL;
}

void db_reader_close(struct db_reader *db_reader)
{
    if (!db_reader)
        return;
    worker_free(db_reader->worker);
    database_close(db_reader->database);
    free(db_reader);
}

void db_reader_submit(struct db_reader *db_reader, struct lookup *lookup)
{
    STAILQ_INSERT_TAIL(&db_reader->queue, lookup, link);
    db_reader->load++;
    start_next(db_reader);
}

int db_reader_load(const struct db_reader *db_reader)
{
    return db_reader->load;
}
