#include "server/games/resume.h"

#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/base/memory.h"
#include "server/database/db_writer.h"
#include "server/server.h"
#include <event2/event.h>
#include <inttypes.h>
#include <stdlib.h>

enum { MOST_ATTEMPTS = 24, RETRY_MS = 20, STRIKES = 2, IN_SETUP = -1 };

struct resume {
    struct server *server;
    struct resume_order order;
    struct event *timer;
    struct fast_forward fast_forward;
    int attempts, strikes;
    int64_t crash_place; /* A byte of the inputs, or IN_SETUP. */
    bool rewound, cancelled;

    /* The storage thread's, while `loading`. */
    bool loading;
    struct task task;
    struct recording recording;
    bool use_snapshot, must_rewind, found;
};

static void release(struct resume *resume)
{
    recording_free(&resume->recording);
    event_free(resume->timer);
    free(resume);
}

static void report(struct resume *resume, enum fast_forward_end end, struct wire *outcome)
{
    struct resume_result result = {end, resume->fast_forward.process, outcome, resume->fast_forward.reached,
                                   resume->rewound};

    resume->order.done(resume->order.owner, &result);
    release(resume);
}

static void diagnose(struct resume *resume)
{
    struct fast_forward *fast_forward = &resume->fast_forward;
    int64_t place = fast_forward->set_up ? (int64_t)fast_forward->reached.bytes : IN_SETUP;

    if (fast_forward->sending.inputs - fast_forward->reached.inputs > 1) {
        fast_forward->careful_from = fast_forward->reached.bytes;
        fast_forward->careful_to = fast_forward->sending.bytes;
        return;
    }
    resume->strikes = place == resume->crash_place ? resume->strikes + 1 : 1;
    resume->crash_place = place;
    if (resume->strikes < STRIKES)
        return;
    resume->strikes = 0;
    if (resume->recording.snapshot.size > 0) {
        resume->use_snapshot = false;
    } else if (place != IN_SETUP) {
        log_line("game %" PRId64 ": input %" PRIu32 " crashes it every time, so it resumes from just before that%s",
                 resume->order.save, fast_forward->reached.inputs + 1,
                 place < resume->order.unseen_from ? ", unranked" : "");
        resume->must_rewind = resume->rewound = true;
    }
}

static void on_forwarded(struct fast_forward *fast_forward, enum fast_forward_end end, struct wire *outcome)
{
    struct resume *resume = CONTAINER_OF(fast_forward, struct resume, fast_forward);

    if (end == FORWARD_READY || end == FORWARD_FINISHED || ++resume->attempts == MOST_ATTEMPTS) {
        report(resume, end, outcome);
        return;
    }
    if (end == FORWARD_CRASHED)
        diagnose(resume);
    clock_set_timer(resume->timer, RETRY_MS);
}

static void start_fast_forward(struct resume *resume)
{
    if (!fast_forward_start(&resume->fast_forward, resume->server))
        on_forwarded(&resume->fast_forward, FORWARD_UNSTARTED, NULL);
}

static void load(struct task *task, struct database *database)
{
    struct resume *resume = CONTAINER_OF(task, struct resume, task);

    if (resume->must_rewind)
        saves_rewind(database, resume->order.save, resume->crash_place,
                     resume->crash_place < resume->order.unseen_from);
    recording_free(&resume->recording);
    resume->found = saves_load(database, resume->order.save, resume->use_snapshot, &resume->recording);
}

static void on_loaded(struct task *task)
{
    struct resume *resume = CONTAINER_OF(task, struct resume, task);

    resume->loading = resume->must_rewind = false;
    if (resume->cancelled)
        release(resume);
    else if (resume->found)
        start_fast_forward(resume);
    else
        report(resume, FORWARD_CRASHED, NULL);
}

static void attempt(evutil_socket_t unused, short what, void *argument)
{
    struct resume *resume = argument;

    (void)unused, (void)what;
    if (resume->order.save != 0) {
        resume->loading = true;
        db_writer_submit(resume->server->db_writer, &resume->task);
        return;
    }
    if (resume->must_rewind)
        resume->recording.inputs.size = (size_t)resume->crash_place;
    resume->must_rewind = false;
    start_fast_forward(resume);
}

struct resume *resume_start(struct server *server, const struct resume_order *order)
{
    struct resume *resume = allocate(sizeof *resume);

    *resume = (struct resume){
        .server = server,
        .order = *order,
        .timer = require(evtimer_new(server->base, attempt, resume)),
        .fast_forward = {.done = on_forwarded, .recording = &resume->recording},
        .task = {.kind = TASK_RETRY, .run = load, .done = on_loaded},
        .recording = order->unstored,
        .use_snapshot = true,
    };
    if (order->delay_ms > 0)
        clock_set_timer(resume->timer, order->delay_ms);
    else
        event_active(resume->timer, EV_TIMEOUT, 0);
    return resume;
}

void resume_cancel(struct resume *resume)
{
    if (!resume)
        return;
    fast_forward_cancel(&resume->fast_forward);
    resume->cancelled = true;
    if (!resume->loading)
        release(resume);
}
