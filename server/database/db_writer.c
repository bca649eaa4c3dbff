#include "server/database/db_writer.h"

#include "protocol/text.h"
#include "scores/saves.h"
#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/base/memory.h"
#include "server/base/runtime.h"
#include "server/database/db_reader.h"
#include <event2/event.h>
#include <stdlib.h>
#include <sys/statvfs.h>
#include <time.h>

/* A power cut may lose at most the last second of play. This leaves a fifth of that for the commit itself. */
enum { COMMIT_INTERVAL_MS = 800 };

struct batch {
    struct jobs writes, reads; /* The reads wait for the writes. */
};

struct db_writer {
    struct runtime *runtime;
    struct db_reader *reader;
    struct database *database;
    struct journal *journal;
    struct worker *worker;
    struct event *timer;
    int64_t last_account, last_save;
    struct batch queued;
    bool failing;

    /* The thread's, while `busy`. */
    bool busy;
    struct job transaction;
    struct batch running;
    uint64_t journal_end;
    bool committed;
    char error[DATABASE_ERROR_SIZE];
};

static void init_batch(struct batch *batch)
{
    STAILQ_INIT(&batch->writes);
    STAILQ_INIT(&batch->reads);
}

static bool is_empty(const struct batch *batch)
{
    return STAILQ_EMPTY(&batch->writes) && STAILQ_EMPTY(&batch->reads);
}

static void move_jobs(struct batch *to, struct batch *from)
{
    STAILQ_CONCAT(&to->writes, &from->writes);
    STAILQ_CONCAT(&to->reads, &from->reads);
}

static void run_batch(struct job *transaction, struct database *unused)
{
    struct db_writer *writer = CONTAINER_OF(transaction, struct db_writer, transaction);
    struct database *database = writer->database;

    (void)unused;
    database_begin(database, true);
    journal_drain(writer->journal, database, writer->journal_end);
    for (struct job *job = STAILQ_FIRST(&writer->running.writes); job; job = STAILQ_NEXT(job, link))
        job->run(job, database);
    writer->committed = database_commit(database);
    text_copy(writer->error, sizeof writer->error, database_error(database));
}

static void start_batch(struct db_writer *writer)
{
    if (writer->busy)
        return;
    writer->busy = true;
    writer->journal_end = journal_position(writer->journal);
    move_jobs(&writer->running, &writer->queued);
    worker_submit(writer->worker, &writer->transaction);
}

static void publish(struct db_writer *writer, enum server_event_type type)
{
    events_publish(&writer->runtime->events, (struct server_event){.type = type});
}

static void note_commit(struct db_writer *writer)
{
    bool was_stalled = writer->failing || !db_writer_has_room(writer);

    if (writer->failing)
        log_line("the database works again: play goes on");
    writer->failing = false;
    journal_release(writer->journal, writer->journal_end);
    publish(writer, ON_STORAGE_COMMITTED);
    if (was_stalled)
        publish(writer, ON_STORAGE_RECOVERED);
}

static void note_failure(struct db_writer *writer)
{
    if (writer->failing)
        return;
    log_line("cannot write to the database (%s): play is paused", writer->error);
    writer->failing = true;
    publish(writer, ON_STORAGE_FAILED);
}

static void finish_write(struct db_writer *writer, struct job *job)
{
    job->succeeded = writer->committed;
    job->done(job);
}

static void pass_to_reader(struct db_writer *writer, struct job *job)
{
    job->stale = writer->failing;
    db_reader_submit(writer->reader, job);
}

/* Leaves in `jobs` those that are to be tried again. */
static void finish_jobs(struct db_writer *writer, struct jobs *jobs, void (*finish)(struct db_writer *, struct job *))
{
    struct job *job = STAILQ_FIRST(jobs);

    STAILQ_INIT(jobs);
    for (struct job *next; job; job = next) {
        next = STAILQ_NEXT(job, link);
        if (job->retry && !writer->committed)
            STAILQ_INSERT_TAIL(jobs, job, link);
        else
            finish(writer, job);
    }
}

/* Jobs that are to be tried again stay at the head of the next batch, which they leave to the timer to start. */
static void finish_batch(struct job *transaction)
{
    struct db_writer *writer = CONTAINER_OF(transaction, struct db_writer, transaction);

    if (writer->committed)
        note_commit(writer);
    else
        note_failure(writer);
    finish_jobs(writer, &writer->running.writes, finish_write);
    finish_jobs(writer, &writer->running.reads, pass_to_reader);
    writer->busy = false;
    if (!is_empty(&writer->queued))
        start_batch(writer);
}

bool db_writer_is_idle(const struct db_writer *writer)
{
    return !writer->busy && !writer->failing && is_empty(&writer->queued) && journal_backlog(writer->journal) == 0;
}

void db_writer_flush(struct db_writer *writer)
{
    if (!db_writer_is_idle(writer))
        start_batch(writer);
}

static void on_timer(evutil_socket_t unused, short what, void *writer)
{
    (void)unused, (void)what;
    db_writer_flush(writer);
}

/* SQLite reports a full disk as an I/O error if it is the -shm file that does not fit. */
static bool is_disk_full(void)
{
    struct statvfs disk;

    return statvfs(".", &disk) == 0 && disk.f_bavail == 0;
}

static bool open_files(struct db_writer *writer)
{
    const char *folder = writer->runtime->settings.data;

    writer->database = database_open("rogue.db", writer->error);
    if (!writer->database)
        return log_failure("cannot open rogue.db in %s: %s", folder,
                           is_disk_full() ? "the disk is full" : writer->error);
    writer->journal = journal_open("journal", writer->database, writer->error);
    if (!writer->journal)
        return log_failure("cannot open the journal in %s: %s", folder, writer->error);
    database_begin(writer->database, true);
    saves_drop_open(writer->database, time(NULL));
    database_commit(writer->database); /* If this fails, players only lose their way past the lockout. */
    database_begin(writer->database, false);
    writer->last_account = accounts_last_id(writer->database);
    writer->last_save = saves_last_id(writer->database);
    if (!database_commit(writer->database))
        return log_failure("cannot read rogue.db in %s: %s", folder, database_error(writer->database));
    return true;
}

struct db_writer *db_writer_open(struct runtime *runtime)
{
    struct db_writer *writer = allocate(sizeof *writer);

    writer->runtime = runtime;
    writer->transaction = (struct job){.run = run_batch, .done = finish_batch};
    init_batch(&writer->queued);
    init_batch(&writer->running);
    writer->timer = require(event_new(runtime->loop, -1, EV_PERSIST, on_timer, writer));
    clock_set_timer(writer->timer, COMMIT_INTERVAL_MS);
    if (open_files(writer))
        writer->worker = worker_new(runtime->loop, 1);
    if (writer->worker)
        return writer;
    db_writer_close(writer);
    return NULL;
}

void db_writer_set_reader(struct db_writer *writer, struct db_reader *reader)
{
    writer->reader = reader;
}

void db_writer_close(struct db_writer *writer)
{
    if (!writer)
        return;
    worker_free(writer->worker);
    event_free(writer->timer);
    journal_close(writer->journal);
    database_close(writer->database);
    free(writer);
}

void db_writer_submit(struct db_writer *writer, struct job *job)
{
    STAILQ_INSERT_TAIL(&writer->queued.writes, job, link);
    start_batch(writer);
}

void db_writer_read(struct db_writer *writer, struct job *job)
{
    if (db_writer_is_idle(writer) || (writer->failing && !job->retry)) {
        pass_to_reader(writer, job);
        return;
    }
    STAILQ_INSERT_TAIL(&writer->queued.reads, job, link);
    start_batch(writer);
}

bool db_writer_is_failing(const struct db_writer *writer)
{
    return writer->failing;
}

/* Half is kept free, since the keys already taken can still add to it. */
bool db_writer_has_room(const struct db_writer *writer)
{
    return journal_backlog(writer->journal) < JOURNAL_SIZE / 2;
}

static void confirm_added(struct db_writer *writer, bool added)
{
    if (!added) { /* Going on would show a result that is not on record. */
        log_line("the journal has overflowed");
        _Exit(EXIT_FAILURE);
    }
    if (journal_backlog(writer->journal) > JOURNAL_SIZE / 4 && !writer->failing)
        start_batch(writer);
}

void db_writer_add_account(struct db_writer *writer, struct account *account)
{
    account->id = ++writer->last_account;
    confirm_added(writer, journal_add_account(writer->journal, account, time(NULL)));
}

int64_t db_writer_add_save(struct db_writer *writer, int64_t player, bool numbered, const uint8_t *origin, size_t size)
{
    confirm_added(writer,
                  journal_add_save(writer->journal, ++writer->last_save, player, numbered, origin, size, time(NULL)));
    return writer->last_save;
}

void db_writer_add_inputs(struct db_writer *writer, int64_t save, uint32_t start, const uint8_t *bytes, size_t size)
{
    confirm_added(writer, journal_add_inputs(writer->journal, save, start, bytes, size));
}
