#include "server/database/chore_runner.h"

#include "scores/upkeep.h"
#include "server/base/clock.h"
#include "server/base/memory.h"
#include "server/base/runtime.h"
#include <event2/event.h>
#include <stdlib.h>

/* A step that fails pauses play for a moment, so on a full disk it is tried seldom. */
enum { LOOK_DELAY_MS = 100, LONGEST_REST_MS = 100, REST_AFTER_FAILURE_MS = 60 * 1000 };

struct chore_runner {
    const struct storage *storage;
    struct subscriber subscriber;
    struct event *timer;
    bool busy, halted;
    bool may_be_more; /* Something has been committed since the job began. */
    int64_t begun_at;

    /* A database thread's, while `busy`. */
    struct job job;
    struct upkeep upkeep;
    enum chore_kind next;
};

static void look(struct job *job, struct database *database)
{
    struct chore_runner *runner = CONTAINER_OF(job, struct chore_runner, job);

    runner->next = chores_next(database).kind;
}

static void step(struct job *job, struct database *database)
{
    struct chore_runner *runner = CONTAINER_OF(job, struct chore_runner, job);

    runner->next = upkeep_step(database, &runner->upkeep, job->lacks_room);
    if (runner->upkeep.attempted.kind == CHORE_CONVERT_FORMAT_1) {
        job->purpose = "convert the recording of finished game";
        job->subject = runner->upkeep.reached;
    }
}

static void on_done(struct job *job)
{
    struct chore_runner *runner = CONTAINER_OF(job, struct chore_runner, job);
    bool skips = false;

    if (job->damaged && job->run == step)
        skips = upkeep_note_damage(&runner->upkeep);
    runner->busy = false;
    if (runner->halted)
        return;
    if (!job->succeeded) {
        runner->next = CHORE_NONE;
        clock_set_timer(runner->timer, skips ? 0 : REST_AFTER_FAILURE_MS);
    } else if (runner->next != CHORE_NONE) {
        clock_set_timer(runner->timer, db_writer_is_failing(runner->storage->writer)
                                           ? LONGEST_REST_MS
                                           : MIN(clock_ms() - runner->begun_at, LONGEST_REST_MS));
    } else if (runner->may_be_more) {
        clock_set_timer(runner->timer, LOOK_DELAY_MS);
    }
}

/* It looks through the reader, so that a server with no chores has no more commits than it needs. */
static void on_timer(evutil_socket_t unused, short what, void *argument)
{
    struct chore_runner *runner = argument;

    (void)unused, (void)what;
    runner->busy = true;
    runner->may_be_more = false;
    runner->begun_at = clock_ms();
    if (runner->next == CHORE_NONE || db_writer_is_failing(runner->storage->writer)) {
        runner->job = (struct job){.run = look, .done = on_done};
        db_reader_submit(runner->storage->bulk_reader, &runner->job);
    } else {
        runner->job = (struct job){.run = step,
                                   .done = on_done,
                                   .skips_saves = true,
                                   .purpose = "do the chore of kind",
                                   .subject = runner->next};
        db_writer_submit(runner->storage->writer, &runner->job);
    }
}

static void on_event(struct subscriber *subscriber, const struct server_event *event)
{
    struct chore_runner *runner = CONTAINER_OF(subscriber, struct chore_runner, subscriber);

    if (event->type != ON_STORAGE_COMMITTED || runner->halted)
        return;
    runner->may_be_more = true;
    if (!runner->busy && !evtimer_pending(runner->timer, NULL))
        clock_set_timer(runner->timer, LOOK_DELAY_MS);
}

struct chore_runner *chore_runner_new(struct runtime *runtime, const struct storage *storage)
{
    struct chore_runner *runner = allocate(sizeof *runner);

    runner->storage = storage;
    runner->timer = require(evtimer_new(runtime->loop, on_timer, runner));
    events_subscribe(&runtime->events, &runner->subscriber, on_event);
    clock_set_timer(runner->timer, 0);
    return runner;
}

void chore_runner_halt(struct chore_runner *runner)
{
    if (!runner)
        return;
    runner->halted = true;
    event_del(runner->timer);
}

void chore_runner_free(struct chore_runner *runner)
{
    if (runner)
        event_free(runner->timer);
    free(runner);
}
