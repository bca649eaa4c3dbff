#include "server/contests/schedule.h"

#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/base/memory.h"
#include "server/contests/closer.h"
#include "server/contests/deadline.h"
#include "server/database/db_reader.h"
#include "server/games/games.h"
#include <stdlib.h>
#include <time.h>

/* A write that fails pauses play for a moment, so one that keeps failing is tried seldom. */
enum { REST_AFTER_FAILURE_MS = 10 * 1000 };

/* The contests that have not closed, as they were last read. */
struct contest_list {
    int count;
    struct contest contests[MOST_UNFINISHED_CONTESTS];
    int64_t weekly_until; /* No dungeon of the week is to be made before then. */
};

struct schedule {
    struct games *games;
    struct players *players;
    struct subscriber subscriber;
    struct contest_list list;
    struct closer *closers[MOST_UNFINISHED_CONTESTS]; /* For those of the list that are closing. */
    bool busy, halted, stale;
    int64_t resting_until;

    /* A database thread's, while `busy`. */
    struct job job;
    struct contest_list fresh;
    bool wants_weekly;
    int finished; /* The contest to give its result, or 0. */
};

static int index_of(const struct contest_list *list, int id)
{
    for (int i = 0; i < list->count; i++)
        if (list->contests[i].id == id)
            return i;
    return -1;
}

static void read_list(struct job *job, struct database *database)
{
    struct contest_list *list = &CONTAINER_OF(job, struct schedule, job)->fresh;
    struct contest weekly = contests_weekly(time(NULL));
    bool has_weekly = contests_find_by_name(database, weekly.name, &(struct contest){0});

    list->count = contests_list_unfinished(database, list->contests, COUNT_OF(list->contests));
    list->weekly_until = has_weekly || list->count == MOST_UNFINISHED_CONTESTS ? weekly.ends : 0;
}

static void advance(struct job *job, struct database *database)
{
    struct schedule *schedule = CONTAINER_OF(job, struct schedule, job);
    int64_t now = time(NULL);
    struct contest weekly = contests_weekly(now);

    if (schedule->finished)
        contests_finish(database, schedule->finished);
    if (schedule->wants_weekly)
        contests_create(database, &weekly);
    contests_advance(database, now);
    read_list(job, database);
    if (schedule->wants_weekly)
        schedule->fresh.weekly_until = weekly.ends;
}

static void publish(struct schedule *schedule, enum server_event_type type, const struct contest *contest)
{
    struct server_event event = {type, .player = type == ON_CONTEST_LEAD ? contest->leader : 0, .contest = contest->id};

    if ((type == ON_CONTEST_OPENED || type == ON_CONTEST_RESULT) && !contest->weekly)
        log_line("contest %s has %s", contest->name, type == ON_CONTEST_OPENED ? "opened" : "closed");
    events_publish(&schedule->games->runtime->events, event);
}

static void publish_changes(struct schedule *schedule, const struct contest_list *before, bool has_advanced)
{
    for (const struct contest *contest = before->contests; contest < before->contests + before->count; contest++)
        if (contest->state == CONTEST_CLOSING && index_of(&schedule->list, contest->id) < 0)
            publish(schedule, ON_CONTEST_RESULT, contest);
    for (int i = 0; i < schedule->list.count; i++) {
        const struct contest *contest = &schedule->list.contests[i];
        int was = index_of(before, contest->id);

        if (contest->state == CONTEST_CLOSING && was >= 0 && before->contests[was].state != CONTEST_CLOSING)
            publish(schedule, ON_CONTEST_CLOSING, contest);
        if (contest->state != CONTEST_OPEN)
            continue;
        if (has_advanced && (was < 0 || before->contests[was].state == CONTEST_SCHEDULED))
            publish(schedule, ON_CONTEST_OPENED, contest);
        if (was >= 0 && before->contests[was].leader != contest->leader)
            publish(schedule, ON_CONTEST_LEAD, contest);
    }
}

/* A contest that is closing leaves the list only by its closer's being done. */
static void move_closers(struct schedule *schedule, const struct contest_list *before)
{
    struct closer *moved[MOST_UNFINISHED_CONTESTS] = {0};

    for (int i = 0; i < before->count; i++) {
        int place = index_of(&schedule->list, before->contests[i].id);

        if (place >= 0)
            moved[place] = schedule->closers[i];
        else
            closer_free(schedule->closers[i]);
    }
    for (int i = 0; i < COUNT_OF(moved); i++) {
        const struct contest *contest = &schedule->list.contests[i];

        if (i < schedule->list.count && !moved[i] && contest->state == CONTEST_CLOSING)
            moved[i] = closer_new(schedule->games, schedule->players, contest);
        schedule->closers[i] = moved[i];
    }
}

static void on_done(struct job *job)
{
    struct schedule *schedule = CONTAINER_OF(job, struct schedule, job);
    struct contest_list before = schedule->list;

    schedule->busy = false;
    if (schedule->halted)
        return;
    if (!job->succeeded) {
        schedule->stale = true;
        schedule->resting_until = clock_ms() + REST_AFTER_FAILURE_MS;
        return;
    }
    schedule->list = schedule->fresh;
    move_closers(schedule, &before);
    publish_changes(schedule, &before, job->run == advance);
    schedule_tick(schedule);
}

/* Sets what advance() is to do, and returns whether there is anything. */
static bool plan_advance(struct schedule *schedule, int64_t now)
{
    bool is_due = false;

    schedule->finished = 0;
    schedule->wants_weekly = schedule->games->runtime->settings.weekly_contest && now >= schedule->list.weekly_until;
    for (int i = 0; i < schedule->list.count; i++) {
        const struct contest *contest = &schedule->list.contests[i];

        is_due |= contests_state_at(contest, now) != contest->state;
        if (schedule->closers[i] && closer_is_done(schedule->closers[i]))
            schedule->finished = contest->id;
    }
    return is_due || schedule->finished || schedule->wants_weekly;
}

/* It reads before it writes, so that a server with nothing due makes no commit. */
static void submit_job(struct schedule *schedule)
{
    const struct storage *storage = schedule->games->storage;

    if (schedule->busy || clock_ms() < schedule->resting_until)
        return;
    if (!db_writer_is_failing(storage->writer) && plan_advance(schedule, time(NULL))) {
        schedule->job = (struct job){.run = advance, .done = on_done, .purpose = "open or close a contest"};
        schedule->busy = true;
        schedule->stale = false;
        db_writer_submit(storage->writer, &schedule->job);
    } else if (schedule->stale) {
        schedule->job = (struct job){.run = read_list, .done = on_done};
        schedule->busy = true;
        schedule->stale = false;
        db_reader_submit(storage->reader, &schedule->job);
    }
}

void schedule_tick(struct schedule *schedule)
{
    if (!schedule || schedule->halted)
        return;
    deadline_enforce(schedule->games, schedule->list.contests, schedule->list.count);
    for (int i = 0; i < schedule->list.count; i++)
        if (schedule->closers[i])
            closer_tick(schedule->closers[i]);
    submit_job(schedule);
}

static void on_event(struct subscriber *subscriber, const struct server_event *event)
{
    struct schedule *schedule = CONTAINER_OF(subscriber, struct schedule, subscriber);

    schedule->stale |= event->type == ON_CONTEST_EDITED || (event->type == ON_GAME_JUDGED && event->contest);
    if (event->type == ON_STORAGE_RECOVERED)
        schedule->resting_until = 0;
    if (event->type == ON_CONTEST_EDITED && !schedule->halted)
        submit_job(schedule);
}

struct schedule *schedule_new(struct games *games, struct players *players)
{
    struct schedule *schedule = allocate(sizeof *schedule);

    schedule->games = games;
    schedule->players = players;
    schedule->list.weekly_until = INT64_MAX; /* Until it has been read. */
    schedule->stale = true;
    events_subscribe(&games->runtime->events, &schedule->subscriber, on_event);
    submit_job(schedule);
    return schedule;
}

void schedule_halt(struct schedule *schedule)
{
    if (!schedule)
        return;
    schedule->halted = true;
    for (int i = 0; i < schedule->list.count; i++)
        if (schedule->closers[i])
            closer_halt(schedule->closers[i]);
}

void schedule_free(struct schedule *schedule)
{
    for (int i = 0; schedule && i < schedule->list.count; i++)
        closer_free(schedule->closers[i]);
    free(schedule);
}
