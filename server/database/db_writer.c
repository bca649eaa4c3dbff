#include "server/database/db_writer.h"

#include "protocol/text.h"
#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/base/memory.h"
#include "server/base/runtime.h"
#include "server/database/batch.h"
#include "server/database/db_reader.h"
#include "server/database/reserve.h"
#include <event2/event.h>
#include <stdlib.h>
#include <time.h>

/* A power cut may lose at most the last second of play. This leaves a fifth of that for the commit itself. */
enum { COMMIT_INTERVAL_MS = 800 };

struct queue {
    struct jobs writes, reads; /* The reads wait for the writes. */
};

struct db_writer {
    struct runtime *runtime;
    struct db_reader *reader;
    struct data_files files;
    struct worker *worker;
    struct event *timer;
    struct queue queued;
    bool batch_wanted; /* As soon as the one that is running is done. */
    bool failing;

    /* The thread's, while `busy`. */
    bool busy;
    struct job transaction;
    struct queue running;
    uint64_t journal_end;
    bool committed;
    char error[DATABASE_ERROR_SIZE];
};

static void init_queue(struct queue *queue)
{
    STAILQ_INIT(&queue->writes);
    STAILQ_INIT(&queue->reads);
}

static bool is_empty(const struct queue *queue)
{
    return STAILQ_EMPTY(&queue->writes) && STAILQ_EMPTY(&queue->reads);
}

static void move_jobs(struct queue *to, struct queue *from)
{
    STAILQ_CONCAT(&to->writes, &from->writes);
    STAILQ_CONCAT(&to->reads, &from->reads);
}

static bool would_free_space(const struct jobs *jobs)
{
    for (const struct job *job = STAILQ_FIRST(jobs); job; job = STAILQ_NEXT(job, link))
        if (job->frees_space)
            return true;
    return false;
}

/* The log comes before the reserve, or a deletion would spend all of that while a slow reader kept the log in use. */
static bool commit(struct db_writer *writer)
{
    bool restarted_log = false;

    while (!batch_commit(&writer->files, writer->journal_end, &writer->running.writes)) {
        if (!database_may_be_full(writer->files.database) || !would_free_space(&writer->running.writes))
            return false;
        for (struct job *job = STAILQ_FIRST(&writer->running.writes); job; job = STAILQ_NEXT(job, link))
            job->lacks_room = true;
        if (!restarted_log && database_restart_log(writer->files.database))
            restarted_log = true;
        else if (!reserve_lend())
            return false;
    }
    return true;
}

static void run_batch(struct job *transaction, struct database *unused)
{
    struct db_writer *writer = CONTAINER_OF(transaction, struct db_writer, transaction);

    (void)unused;
    writer->committed = commit(writer);
    text_copy(writer->error, sizeof writer->error, database_error(writer->files.database));
    if (writer->committed)
        reserve_fill();
}

static void start_batch(struct db_writer *writer)
{
    writer->batch_wanted = writer->busy;
    if (writer->busy)
        return;
    writer->busy = true;
    writer->journal_end = journal_position(writer->files.journal);
    move_jobs(&writer->running, &writer->queued);
    worker_submit(writer->worker, &writer->transaction);
}

static void publish(struct db_writer *writer, enum server_event_type type)
{
    events_publish(&writer->runtime->events, (struct server_event){.type = type});
}

static void note_commit(struct db_writer *writer)
{
    bool was_stalled = !db_writer_takes_more(writer);

    if (writer->failing)
        log_line("the database works again: play goes on");
    writer->failing = false;
    journal_release(writer->files.journal, writer->journal_end);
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
    job->damaged &= writer->committed;
    job->succeeded = writer->committed && !job->damaged;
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
    if (writer->batch_wanted)
        start_batch(writer);
}

bool db_writer_is_idle(const struct db_writer *writer)
{
    return !writer->busy && !writer->failing && is_empty(&writer->queued) &&
           journal_backlog(writer->files.journal) == 0;
}

void db_writer_flush(struct db_writer *writer)
{
    if (!writer->busy && !db_writer_is_idle(writer))
        start_batch(writer);
}

static void on_timer(evutil_socket_t unused, short what, void *writer)
{
    (void)unused, (void)what;
    db_writer_flush(writer);
}

struct db_writer *db_writer_open(struct runtime *runtime)
{
    struct db_writer *writer = allocate(sizeof *writer);

    writer->runtime = runtime;
    writer->transaction = (struct job){.run = run_batch, .done = finish_batch};
    init_queue(&writer->queued);
    init_queue(&writer->running);
    writer->timer = require(event_new(runtime->loop, -1, EV_PERSIST, on_timer, writer));
    clock_set_timer(writer->timer, COMMIT_INTERVAL_MS);
    if (data_files_open(&writer->files, runtime->settings.data))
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
    data_files_close(&writer->files);
    free(writer);
}

void db_writer_submit_later(struct db_writer *writer, struct job *job)
{
    STAILQ_INSERT_TAIL(&writer->queued.writes, job, link);
}

void db_writer_submit(struct db_writer *writer, struct job *job)
{
    db_writer_submit_later(writer, job);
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
    return journal_backlog(writer->files.journal) < JOURNAL_SIZE / 2;
}

bool db_writer_takes_more(const struct db_writer *writer)
{
    return !writer->failing && db_writer_has_room(writer);
}

struct set_aside *db_writer_set_aside(const struct db_writer *writer)
{
    return writer->files.set_aside;
}

uint64_t db_writer_position(const struct db_writer *writer)
{
    return journal_position(writer->files.journal);
}

bool db_writer_has_recorded(const struct db_writer *writer, uint64_t position)
{
    return journal_written(writer->files.journal) >= position;
}

static void confirm_added(struct db_writer *writer, bool added)
{
    if (!added) { /* Going on would show a result that is not on record. */
        log_line("the journal has overflowed");
        _Exit(EXIT_FAILURE);
    }
    if (writer->failing)
        return;
    if (journal_backlog(writer->files.journal) > JOURNAL_SIZE / 4 ||
        !db_writer_has_recorded(writer, db_writer_position(writer)))
        start_batch(writer);
}

void db_writer_add_account(struct db_writer *writer, struct account *account)
{
    account->id = ++writer->files.last_account;
    confirm_added(writer, journal_add_account(writer->files.journal, account, time(NULL)));
}

int64_t db_writer_new_save_id(struct db_writer *writer)
{
    return ++writer->files.last_save;
}

void db_writer_add_save(struct db_writer *writer, int64_t id, int64_t player, int mode, const uint8_t *origin,
                        size_t size)
{
    confirm_added(writer, journal_add_save(writer->files.journal, id, player, mode, origin, size, time(NULL)));
}

void db_writer_add_inputs(struct db_writer *writer, int64_t save, uint32_t start, const uint8_t *bytes, size_t size)
{
    confirm_added(writer, journal_add_inputs(writer->files.journal, save, start, bytes, size));
}

void db_writer_add_bot_played(struct db_writer *writer, int64_t save)
{
    confirm_added(writer, journal_add_bot_played(writer->files.journal, save));
}
