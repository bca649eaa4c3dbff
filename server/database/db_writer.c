#include "server/database/db_writer.h"

#include "protocol/text.h"
#include "scores/bans.h"
#include "scores/saves.h"
#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/base/memory.h"
#include "server/base/worker.h"
#include "server/net/address.h"
#include "server/server.h"
#include <event2/event.h>
#include <stdlib.h>
#include <sys/statvfs.h>
#include <time.h>

/* Leaves the disk a fifth of a second in which to make good on "at most the last second". */
enum { COMMIT_INTERVAL_MS = 800 };

STAILQ_HEAD(tasks, task);

struct db_writer {
    struct server *server;
    struct database *database;
    struct journal *journal;
    struct worker *worker;
    struct event *timer;
    int64_t last_account, last_save;
    struct tasks queued;
    bool failing;

    /* The storage thread's, while `busy`. */
    bool busy;
    struct job job;
    struct tasks batch;
    uint64_t batch_end;
    bool writes, committed;
    char error[DATABASE_ERROR_SIZE];
};

static void run_batch(struct job *job)
{
    struct db_writer *db_writer = CONTAINER_OF(job, struct db_writer, job);
    struct database *database = db_writer->database;
    struct task *task;

    if (db_writer->writes) {
        database_begin(database, true);
        journal_drain(db_writer->journal, database, db_writer->batch_end);
        for (task = STAILQ_FIRST(&db_writer->batch); task; task = STAILQ_NEXT(task, link))
            if (task->kind != TASK_READ)
                task->run(task, database);
        db_writer->committed = database_commit(database);
        text_copy(db_writer->error, sizeof db_writer->error, database_error(database));
    }
    for (task = STAILQ_FIRST(&db_writer->batch); task; task = STAILQ_NEXT(task, link)) {
        task->succeeded = db_writer->committed;
        if (task->kind == TASK_READ) {
            database_begin(database, false);
            task->run(task, database);
            task->succeeded = database_commit(database);
        }
    }
}

static void start_batch(struct db_writer *db_writer)
{
    if (db_writer->busy)
        return;
    db_writer->busy = true;
    db_writer->batch_end = journal_position(db_writer->journal);
    db_writer->writes = journal_backlog(db_writer->journal) > 0 || db_writer->failing;
    STAILQ_CONCAT(&db_writer->batch, &db_writer->queued);
    for (struct task *task = STAILQ_FIRST(&db_writer->batch); task; task = STAILQ_NEXT(task, link))
        db_writer->writes |= task->kind != TASK_READ;
    worker_submit(db_writer->worker, &db_writer->job);
}

static void note_health(struct db_writer *db_writer)
{
    bool had_room = db_writer_has_room(db_writer), was_failing = db_writer->failing;

    db_writer->failing = !db_writer->committed;
    db_writer->server->counters.commits += db_writer->committed;
    if (db_writer->committed)
        journal_release(db_writer->journal, db_writer->batch_end);
    if (db_writer->failing && !was_failing)
        log_line("cannot write to the database (%s): play is paused", db_writer->error);
    else if (was_failing && !db_writer->failing)
        log_line("the database works again: play goes on");
    if (db_writer->failing != was_failing || !had_room)
        server_storage_changed(db_writer->server);
}

static void finish_batch(struct job *job)
{
    struct db_writer *db_writer = CONTAINER_OF(job, struct db_writer, job);
    struct tasks again = STAILQ_HEAD_INITIALIZER(again);
    struct task *task;
    bool more;

    if (db_writer->writes)
        note_health(db_writer);
    while ((task = STAILQ_FIRST(&db_writer->batch))) {
        STAILQ_REMOVE_HEAD(&db_writer->batch, link);
        if (!task->succeeded && task->kind == TASK_RETRY)
            STAILQ_INSERT_TAIL(&again, task, link);
        else if (task->done)
            task->done(task);
        else
            free(task);
    }
    more = !STAILQ_EMPTY(&db_writer->queued); /* Those that failed wait for the timer. */
    STAILQ_CONCAT(&again, &db_writer->queued);
    STAILQ_CONCAT(&db_writer->queued, &again);
    db_writer->busy = false;
    if (more)
        start_batch(db_writer);
}

bool db_writer_is_idle(const struct db_writer *db_writer)
{
    return !db_writer->busy && !db_writer->failing && STAILQ_EMPTY(&db_writer->queued) &&
           journal_backlog(db_writer->journal) == 0;
}

void db_writer_flush(struct db_writer *db_writer)
{
    if (!db_writer_is_idle(db_writer))
        start_batch(db_writer);
}

static void on_timer(evutil_socket_t unused, short what, void *db_writer)
{
    (void)unused, (void)what;
    db_writer_flush(db_writer);
}

/* SQLite calls that an I/O error, when it is its shared memory that will not fit. */
static bool is_disk_full(void)
{
    struct statvfs disk;

    return statvfs(".", &disk) == 0 && disk.f_bavail == 0;
}

static bool open_files(struct db_writer *db_writer)
{
    char *bans;

    if (!(db_writer->database = database_open("rogue.db", db_writer->error)))
        return log_failure("cannot open rogue.db in %s: %s", db_writer->server->settings.data,
                           is_disk_full() ? "the disk is full" : db_writer->error);
    if (!(db_writer->journal = journal_open("journal", db_writer->database, db_writer->error)))
        return log_failure("cannot open the journal in %s: %s", db_writer->server->settings.data, db_writer->error);
    database_begin(db_writer->database, true);
    saves_drop_open(db_writer->database, time(NULL));
    database_commit(db_writer->database); /* Only the lockout would miss it. */
    database_begin(db_writer->database, false);
    db_writer->last_account = accounts_last_id(db_writer->database);
    db_writer->last_save = saves_last_id(db_writer->database);
    if ((bans = bans_list(db_writer->database)))
        addresses_set_bans(db_writer->server->addresses, bans);
    free(bans);
    return database_commit(db_writer->database) ||
           log_failure("cannot read rogue.db in %s: %s", db_writer->server->settings.data,
                       database_error(db_writer->database));
}

struct db_writer *db_writer_open(struct server *server)
{
    struct db_writer *db_writer = allocate(sizeof *db_writer);

    db_writer->server = server;
    db_writer->job = (struct job){.run = run_batch, .done = finish_batch};
    STAILQ_INIT(&db_writer->queued);
    STAILQ_INIT(&db_writer->batch);
    db_writer->timer = require(event_new(server->base, -1, EV_PERSIST, on_timer, db_writer));
    clock_set_timer(db_writer->timer, COMMIT_INTERVAL_MS);
    if (open_files(db_writer) && (db_writer->worker = worker_new(server->base, 1)))
        return db_writer;
    db_writer_close(db_writer);
    return NULL;
}

void db_writer_close(struct db_writer *db_writer)
{
    if (!db_writer)
        return;
    worker_free(db_writer->worker);
    event_free(db_writer->timer);
    journal_close(db_writer->journal);
    database_close(db_writer->database);
    free(db_writer);
}

void db_writer_submit(struct db_writer *db_writer, struct task *task)
{
    STAILQ_INSERT_TAIL(&db_writer->queued, task, link);
    start_batch(db_writer);
}

bool db_writer_is_failing(const struct db_writer *db_writer)
{
    return db_writer->failing;
}

/* The other half is for what keys that were already taken may yet add. */
bool db_writer_has_room(const struct db_writer *db_writer)
{
    return journal_backlog(db_writer->journal) < JOURNAL_SIZE / 2;
}

static void confirm_added(struct db_writer *db_writer, bool added)
{
    if (!added) { /* Going on would show a result that is not on record. */
        log_line("the journal has overflowed");
        _Exit(EXIT_FAILURE);
    }
    if (journal_backlog(db_writer->journal) > JOURNAL_SIZE / 4 && !db_writer->failing)
        start_batch(db_writer);
}

void db_writer_add_account(struct db_writer *db_writer, struct account *account)
{
    account->id = ++db_writer->last_account;
    confirm_added(db_writer, journal_add_account(db_writer->journal, account, time(NULL)));
}

int64_t db_writer_add_save(struct db_writer *db_writer, int64_t player, bool numbered, const uint8_t *origin,
                           size_t size)
{
    confirm_added(db_writer, journal_add_save(db_writer->journal, ++db_writer->last_save, player, numbered, origin,
                                              size, time(NULL)));
    return db_writer->last_save;
}

void db_writer_add_inputs(struct db_writer *db_writer, int64_t save, uint32_t start, const uint8_t *bytes, size_t size)
{
    confirm_added(db_writer, journal_add_inputs(db_writer->journal, save, start, bytes, size));
}
