#include "server/games/revival.h"

#include "server/core/clock.h"
#include "server/core/log.h"
#include "server/core/memory.h"
#include "server/core/storage.h"
#include "server/server.h"
#include <event2/event.h>
#include <inttypes.h>
#include <stdlib.h>

enum { MOST_ATTEMPTS = 24, RETRY_MS = 20, STRIKES = 2, IN_SETUP = -1 };

struct revival {
    struct server *server;
    struct revival_order order;
    struct event *timer;
    struct replay replay;
    int attempts, strikes;
    int64_t crash_place; /* A byte of the inputs, or IN_SETUP. */
    bool rewound, cancelled;

    /* The storage thread's, while `loading`. */
    bool loading;
    struct task task;
    struct recording recording;
    bool use_snapshot, must_rewind, found;
};

static void release(struct revival *revival)
{
    recording_free(&revival->recording);
    event_free(revival->timer);
    free(revival);
}

static void report(struct revival *revival, enum replay_end end, struct wire *outcome)
{
    struct revival_result result = {end, revival->replay.process, outcome, revival->replay.reached, revival->rewound};

    revival->order.done(revival->order.owner, &result);
    release(revival);
}

static void diagnose(struct revival *revival)
{
    struct replay *replay = &revival->replay;
    int64_t place = replay->set_up ? (int64_t)replay->reached.bytes : IN_SETUP;

    if (replay->sending.inputs - replay->reached.inputs > 1) {
        replay->careful_from = replay->reached.bytes;
        replay->careful_to = replay->sending.bytes;
        return;
    }
    revival->strikes = place == revival->crash_place ? revival->strikes + 1 : 1;
    revival->crash_place = place;
    if (revival->strikes < STRIKES)
        return;
    revival->strikes = 0;
    if (revival->recording.snapshot.size > 0) {
        revival->use_snapshot = false;
    } else if (place != IN_SETUP) {
        log_line("game %" PRId64 ": input %" PRIu32 " crashes it every time, so it resumes from just before that%s",
                 revival->order.save, replay->reached.inputs + 1,
                 place < revival->order.unseen_from ? ", unranked" : "");
        revival->must_rewind = revival->rewound = true;
    }
}

static void on_replayed(struct replay *replay, enum replay_end end, struct wire *outcome)
{
    struct revival *revival = CONTAINER_OF(replay, struct revival, replay);

    if (end == REPLAY_READY || end == REPLAY_FINISHED || ++revival->attempts == MOST_ATTEMPTS) {
        report(revival, end, outcome);
        return;
    }
    if (end == REPLAY_CRASHED)
        diagnose(revival);
    clock_set_timer(revival->timer, RETRY_MS);
}

static void play_back(struct revival *revival)
{
    if (!replay_start(&revival->replay, revival->server))
        on_replayed(&revival->replay, REPLAY_UNSTARTED, NULL);
}

static void load(struct task *task, struct database *database)
{
    struct revival *revival = CONTAINER_OF(task, struct revival, task);

    if (revival->must_rewind)
        saves_rewind(database, revival->order.save, revival->crash_place,
                     revival->crash_place < revival->order.unseen_from);
    recording_free(&revival->recording);
    revival->found = saves_load(database, revival->order.save, revival->use_snapshot, &revival->recording);
}

static void on_loaded(struct task *task)
{
    struct revival *revival = CONTAINER_OF(task, struct revival, task);

    revival->loading = revival->must_rewind = false;
    if (revival->cancelled)
        release(revival);
    else if (revival->found)
        play_back(revival);
    else
        report(revival, REPLAY_CRASHED, NULL);
}

static void attempt(evutil_socket_t unused, short what, void *argument)
{
    struct revival *revival = argument;

    (void)unused, (void)what;
    if (revival->order.save != 0) {
        revival->loading = true;
        storage_submit(revival->server->storage, &revival->task);
        return;
    }
    if (revival->must_rewind)
        revival->recording.inputs.size = (size_t)revival->crash_place;
    revival->must_rewind = false;
    play_back(revival);
}

struct revival *revival_start(struct server *server, const struct revival_order *order)
{
    struct revival *revival = allocate(sizeof *revival);

    *revival = (struct revival){
        .server = server,
        .order = *order,
        .timer = require(evtimer_new(server->base, attempt, revival)),
        .replay = {.done = on_replayed, .recording = &revival->recording},
        .task = {.kind = TASK_INSISTENT, .run = load, .done = on_loaded},
        .recording = order->unstored,
        .use_snapshot = true,
    };
    if (order->delay_ms > 0)
        clock_set_timer(revival->timer, order->delay_ms);
    else
        event_active(revival->timer, EV_TIMEOUT, 0);
    return revival;
}

void revival_cancel(struct revival *revival)
{
    if (!revival)
        return;
    replay_cancel(&revival->replay);
    revival->cancelled = true;
    if (!revival->loading)
        release(revival);
}
