#include "server/core/storage.h"

#include "protocol/text.h"
#include "scores/bans.h"
#include "scores/saves.h"
#include "server/core/clock.h"
#include "server/core/log.h"
#include "server/core/memory.h"
#include "server/core/worker.h"
#include "server/net/address.h"
#include "server/server.h"
#include <event2/event.h>
#include <stdlib.h>
#include <sys/statvfs.h>
#include <time.h>

/* Leaves the disk a fifth of a second in which to make good on "at most the last second". */
enum { COMMIT_INTERVAL_MS = 800 };

STAILQ_HEAD(tasks, task);

struct storage {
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
    struct storage *storage = CONTAINER_OF(job, struct storage, job);
    struct database *database = storage->database;
    struct task *task;

    if (storage->writes) {
        database_begin(database, true);
        journal_drain(storage->journal, database, storage->batch_end);
        for (task = STAILQ_FIRST(&storage->batch); task; task = STAILQ_NEXT(task, link))
            if (task->kind != TASK_READ)
                task->run(task, database);
        storage->committed = database_commit(database);
        text_copy(storage->error, sizeof storage->error, database_error(database));
    }
    for (task = STAILQ_FIRST(&storage->batch); task; task = STAILQ_NEXT(task, link)) {
        task->succeeded = storage->committed;
        if (task->kind == TASK_READ) {
            database_begin(database, false);
            task->run(task, database);
            task->succeeded = database_commit(database);
        }
    }
}

static void start_batch(struct storage *storage)
{
    if (storage->busy)
        return;
    storage->busy = true;
    storage->batch_end = journal_position(storage->journal);
    storage->writes = journal_backlog(storage->journal) > 0 || storage->failing;
    STAILQ_CONCAT(&storage->batch, &storage->queued);
    for (struct task *task = STAILQ_FIRST(&storage->batch); task; task = STAILQ_NEXT(task, link))
        storage->writes |= task->kind != TASK_READ;
    worker_submit(storage->worker, &storage->job);
}

static void note_health(struct storage *storage)
{
    bool had_room = storage_has_room(storage), was_failing = storage->failing;

    storage->failing = !storage->committed;
    storage->server->tally.commits += storage->committed;
    if (storage->committed)
        journal_release(storage->journal, storage->batch_end);
    if (storage->failing && !was_failing)
        log_line("cannot write to the database (%s): play is paused", storage->error);
    else if (was_failing && !storage->failing)
        log_line("the database works again: play goes on");
    if (storage->failing != was_failing || !had_room)
        server_storage_changed(storage->server);
}

static void finish_batch(struct job *job)
{
    struct storage *storage = CONTAINER_OF(job, struct storage, job);
    struct tasks again = STAILQ_HEAD_INITIALIZER(again);
    struct task *task;
    bool more;

    if (storage->writes)
        note_health(storage);
    while ((task = STAILQ_FIRST(&storage->batch))) {
        STAILQ_REMOVE_HEAD(&storage->batch, link);
        if (!task->succeeded && task->kind == TASK_INSISTENT)
            STAILQ_INSERT_TAIL(&again, task, link);
        else if (task->done)
            task->done(task);
        else
            free(task);
    }
    more = !STAILQ_EMPTY(&storage->queued); /* Those that failed wait for the timer. */
    STAILQ_CONCAT(&again, &storage->queued);
    STAILQ_CONCAT(&storage->queued, &again);
    storage->busy = false;
    if (more)
        start_batch(storage);
}

bool storage_is_idle(const struct storage *storage)
{
    return !storage->busy && !storage->failing && STAILQ_EMPTY(&storage->queued) &&
           journal_backlog(storage->journal) == 0;
}

void storage_flush(struct storage *storage)
{
    if (!storage_is_idle(storage))
        start_batch(storage);
}

static void on_timer(evutil_socket_t unused, short what, void *storage)
{
    (void)unused, (void)what;
    storage_flush(storage);
}

/* SQLite calls that an I/O error, when it is its shared memory that will not fit. */
static bool is_disk_full(void)
{
    struct statvfs disk;

    return statvfs(".", &disk) == 0 && disk.f_bavail == 0;
}

static bool open_files(struct storage *storage)
{
    char *bans;

    if (!(storage->database = database_open("rogue.db", storage->error)))
        return log_failure("cannot open rogue.db in %s: %s", storage->server->settings.data,
                           is_disk_full() ? "the disk is full" : storage->error);
    if (!(storage->journal = journal_open("journal", storage->database, storage->error)))
        return log_failure("cannot open the journal in %s: %s", storage->server->settings.data, storage->error);
    database_begin(storage->database, true);
    saves_drop_open(storage->database, time(NULL));
    database_commit(storage->database); /* Only the lockout would miss it. */
    database_begin(storage->database, false);
    storage->last_account = accounts_last_id(storage->database);
    storage->last_save = saves_last_id(storage->database);
    if ((bans = bans_list(storage->database)))
        addresses_set_bans(storage->server->addresses, bans);
    free(bans);
    return database_commit(storage->database) ||
           log_failure("cannot read rogue.db in %s: %s", storage->server->settings.data,
                       database_error(storage->database));
}

struct storage *storage_open(struct server *server)
{
    struct storage *storage = allocate(sizeof *storage);

    storage->server = server;
    storage->job = (struct job){.run = run_batch, .done = finish_batch};
    STAILQ_INIT(&storage->queued);
    STAILQ_INIT(&storage->batch);
    storage->timer = require(event_new(server->base, -1, EV_PERSIST, on_timer, storage));
    clock_set_timer(storage->timer, COMMIT_INTERVAL_MS);
    if (open_files(storage) && (storage->worker = worker_new(server->base, 1)))
        return storage;
    storage_close(storage);
    return NULL;
}

void storage_close(struct storage *storage)
{
    if (!storage)
        return;
    worker_free(storage->worker);
    event_free(storage->timer);
    journal_close(storage->journal);
    database_close(storage->database);
    free(storage);
}

void storage_submit(struct storage *storage, struct task *task)
{
    STAILQ_INSERT_TAIL(&storage->queued, task, link);
    start_batch(storage);
}

bool storage_is_failing(const struct storage *storage)
{
    return storage->failing;
}

/* The other half is for what keys that were already taken may yet add. */
bool storage_has_room(const struct storage *storage)
{
    return journal_backlog(storage->journal) < JOURNAL_SIZE / 2;
}

static void confirm_added(struct storage *storage, bool added)
{
    if (!added) { /* Going on would show a result that is not on record. */
        log_line("the journal has overflowed");
        _Exit(EXIT_FAILURE);
    }
    if (journal_backlog(storage->journal) > JOURNAL_SIZE / 4 && !storage->failing)
        start_batch(storage);
}

void storage_add_account(struct storage *storage, struct account *account)
{
    account->id = ++storage->last_account;
    confirm_added(storage, journal_add_account(storage->journal, account, time(NULL)));
}

int64_t storage_add_save(struct storage *storage, int64_t player, bool numbered, const uint8_t *origin, size_t size)
{
    confirm_added(storage,
                  journal_add_save(storage->journal, ++storage->last_save, player, numbered, origin, size, time(NULL)));
    return storage->last_save;
}

void storage_add_inputs(struct storage *storage, int64_t save, uint32_t start, const uint8_t *bytes, size_t size)
{
    confirm_added(storage, journal_add_inputs(storage->journal, save, start, bytes, size));
}
