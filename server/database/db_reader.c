#include "server/database/db_reader.h"

#include "protocol/common.h"
#include "server/base/file_names.h"
#include "server/base/log.h"
#include "server/base/memory.h"
#include "server/database/damage.h"
#include <stdlib.h>

struct db_reader {
    struct database *database;
    struct set_aside *set_aside;
    struct worker *worker;
    struct jobs queue;
    int load;
    struct job transaction; /* Runs `current`. */
    struct job *current;
};

static void run_current(struct job *transaction, struct database *unused)
{
    struct db_reader *reader = CONTAINER_OF(transaction, struct db_reader, transaction);

    (void)unused;
    database_begin(reader->database, false);
    reader->current->run(reader->current, reader->database);
    reader->current->succeeded = database_commit(reader->database);
    reader->current->damaged = database_is_damaged(reader->database);
    if (reader->current->damaged)
        damage_report_job(reader->set_aside, reader->current, database_error(reader->database));
}

/* One at a time: the gaps between them let the writer start its log afresh. */
static void start_next(struct db_reader *reader)
{
    if (reader->current || STAILQ_EMPTY(&reader->queue))
        return;
    reader->current = STAILQ_FIRST(&reader->queue);
    STAILQ_REMOVE_HEAD(&reader->queue, link);
    worker_submit(reader->worker, &reader->transaction);
}

static void finish_current(struct job *transaction)
{
    struct db_reader *reader = CONTAINER_OF(transaction, struct db_reader, transaction);
    struct job *job = reader->current;

    reader->current = NULL;
    reader->load--;
    start_next(reader);
    job->done(job);
}

struct db_reader *db_reader_open(struct event_base *loop, struct set_aside *set_aside)
{
    struct db_reader *reader = allocate(sizeof *reader);
    char error[DATABASE_ERROR_SIZE];

    reader->set_aside = set_aside;
    STAILQ_INIT(&reader->queue);
    reader->transaction = (struct job){.run = run_current, .done = finish_current};
    reader->database = database_open_reader(DATABASE_FILE, error);
    if (reader->database) {
        database_version(
            reader->database); /* SQLite opens its log at the first read. Later, there may be no descriptor. */
        reader->worker = worker_new(loop, 1);
    } else {
        log_line("cannot open rogue.db for reading: %s", error);
    }
    if (reader->worker)
        return reader;
    db_reader_close(reader);
    return NULL;
}

void db_reader_close(struct db_reader *reader)
{
    if (!reader)
        return;
    worker_free(reader->worker);
    database_close(reader->database);
    free(reader);
}

void db_reader_submit(struct db_reader *reader, struct job *job)
{
    STAILQ_INSERT_TAIL(&reader->queue, job, link);
    reader->load++;
    start_next(reader);
}

int db_reader_load(const struct db_reader *reader)
{
    return reader->load;
}

struct database *db_reader_database(struct db_reader *reader)
{
    return reader->database;
}
