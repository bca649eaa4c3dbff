#include "server/games/resume.h"

#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/base/memory.h"
#include "server/games/games.h"
#include "server/net/address.h"
#include <event2/event.h>
#include <inttypes.h>
#include <stdlib.h>

enum { MOST_ATTEMPTS = 24, RETRY_MS = 20, MOST_REPEATS = 2, IN_SETUP = -1 };

struct resume {
    struct games *games;
    struct resume_request request;
    struct event *timer;
    struct fast_forward forward;
    int attempts, repeats;
    int64_t crash_place; /* A byte of the inputs, or IN_SETUP. */
    bool rewound, cancelled;

    /* A database thread's, while `loading`. */
    bool loading;
    struct job job;
    struct recording recording;
    bool use_snapshot, must_rewind, found;
};

static void release(struct resume *resume)
{
    recording_free(&resume->recording);
    address_release(resume->request.payer);
    event_free(resume->timer);
    free(resume);
}

static void report(struct resume *resume, enum fast_forward_end end, struct wire *outcome)
{
    struct resume_result result = {end,
                                   resume->forward.process,
                                   outcome,
                                   resume->recording.start,
                                   resume->forward.reached,
                                   resume->rewound,
                                   resume->job.damaged || end == FORWARD_UNREADABLE};

    resume->request.done(resume->request.owner, &result);
    release(resume);
}

static void locate_crash(struct resume *resume)
{
    struct fast_forward *forward = &resume->forward;
    int64_t place = forward->set_up ? (int64_t)forward->reached.bytes : IN_SETUP;

    if (forward->sending.inputs - forward->reached.inputs > 1) {
        forward->careful_from = forward->reached.bytes;
        forward->careful_to = forward->sending.bytes;
        return;
    }
    resume->repeats = place == resume->crash_place ? resume->repeats + 1 : 1;
    resume->crash_place = place;
    if (resume->repeats < MOST_REPEATS)
        return;
    resume->repeats = 0;
    if (resume->recording.snapshot.size > 0) {
        resume->use_snapshot = false;
    } else if (place != IN_SETUP) {
        log_line("game %" PRId64 ": input %" PRIu32 " crashes it every time, so it resumes from just before that%s",
                 resume->request.save, forward->reached.inputs + 1,
                 place < resume->request.unseen_from ? ", unranked" : "");
        resume->must_rewind = resume->rewound = true;
    }
}

static void on_forwarded(struct fast_forward *forward, enum fast_forward_end end, struct wire *outcome)
{
    struct resume *resume = CONTAINER_OF(forward, struct resume, forward);

    resume->attempts++;
    if (end == FORWARD_READY || end == FORWARD_FINISHED || end == FORWARD_UNREADABLE || end == FORWARD_UNKNOWN_RULES ||
        resume->attempts == MOST_ATTEMPTS) {
        report(resume, end, outcome);
        return;
    }
    if (end == FORWARD_CRASHED)
        locate_crash(resume);
    clock_set_timer(resume->timer, RETRY_MS);
}

static void start_fast_forward(struct resume *resume)
{
    if (!fast_forward_start(&resume->forward, resume->games->processes))
        on_forwarded(&resume->forward, FORWARD_UNSTARTED, NULL);
}

static void load(struct job *job, struct database *database)
{
    struct resume *resume = CONTAINER_OF(job, struct resume, job);

    recording_free(&resume->recording);
    resume->found = saves_load(database, resume->request.save, resume->use_snapshot, &resume->recording);
    if (set_aside_holds_save(db_writer_set_aside(resume->games->storage->writer), resume->request.save))
        database_fail(database, "its keys are set aside");
    if (resume->found)
        saves_check(database, &resume->recording);
}

static void on_loaded(struct job *job)
{
    struct resume *resume = CONTAINER_OF(job, struct resume, job);

    resume->loading = false;
    if (resume->cancelled) {
        release(resume);
    } else if (!job->succeeded && resume->use_snapshot) {
        resume->use_snapshot = false;
        clock_set_timer(resume->timer, 0);
    } else if (job->succeeded && resume->found) {
        start_fast_forward(resume);
    } else {
        report(resume, FORWARD_CRASHED, NULL);
    }
}

static void start_loading(struct resume *resume)
{
    resume->job = (struct job){.run = load,
                               .done = on_loaded,
                               .retry = true,
                               .purpose = resume->use_snapshot ? "use the snapshot of game" : "resume game",
                               .subject = resume->request.save};
    db_writer_read(resume->games->storage->writer, &resume->job);
}

static void rewind_save(struct job *job, struct database *database)
{
    struct resume *resume = CONTAINER_OF(job, struct resume, job);

    saves_rewind(database, resume->request.save, resume->crash_place,
                 resume->crash_place < resume->request.unseen_from);
}

static void on_rewound(struct job *job)
{
    struct resume *resume = CONTAINER_OF(job, struct resume, job);

    if (job->succeeded)
        start_loading(resume);
    else
        on_loaded(job);
}

static void attempt(evutil_socket_t unused, short what, void *argument)
{
    struct resume *resume = argument;
    bool must_rewind = resume->must_rewind;

    (void)unused, (void)what;
    resume->must_rewind = false;
    resume->loading = resume->request.save != 0;
    if (!resume->loading) {
        if (must_rewind)
            resume->recording.inputs.size = (size_t)resume->crash_place;
        start_fast_forward(resume);
    } else if (must_rewind) {
        resume->job = (struct job){.run = rewind_save,
                                   .done = on_rewound,
                                   .retry = true,
                                   .purpose = "take a key back in game",
                                   .subject = resume->request.save};
        db_writer_submit(resume->games->storage->writer, &resume->job);
    } else {
        start_loading(resume);
    }
}

struct resume *resume_start(struct games *games, const struct resume_request *request)
{
    struct resume *resume = allocate(sizeof *resume);

    *resume = (struct resume){
        .games = games,
        .request = *request,
        .timer = require(evtimer_new(games->runtime->loop, attempt, resume)),
        .forward = {.done = on_forwarded,
                    .recording = &resume->recording,
                    .reader = games->storage->reader,
                    .payer = address_hold(request->payer)},

        .recording = request->unstored,
        .use_snapshot = true,
    };
    if (request->delay_ms > 0)
        clock_set_timer(resume->timer, request->delay_ms);
    else
        event_active(resume->timer, EV_TIMEOUT, 0);
    return resume;
}

void resume_cancel(struct resume *resume)
{
    if (!resume)
        return;
    fast_forward_cancel(&resume->forward);
    resume->cancelled = true;
    if (!resume->loading)
        release(resume);
}
