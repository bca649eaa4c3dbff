#include "server/games/replay_player.h"

#include "protocol/channel/record.h"
#include "protocol/wire.h"
#include "scores/recordings.h"
#include "scores/reports/catalog.h"
#include "server/base/clock.h"
#include "server/base/memory.h"
#include "server/games/games.h"
#include "server/games/process.h"
#include "server/net/address.h"
#include <event2/event.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_PAUSE_MS = 1000, SHORTEST_PAUSE_MS = 2, SHORTEST_REST_MS = 50, LEAST_WAYPOINT_INTERVAL = 2048 };

static void release(struct replay_player *replay)
{
    games_end_replay(replay->games, replay->address);
    recording_free(&replay->recording);
    for (int i = 0; i < replay->waypoint_count; i++)
        free(replay->waypoints[i].snapshot.bytes);
    event_free(replay->timer);
    free(replay);
}

static void halt(struct replay_player *replay)
{
    fast_forward_cancel(&replay->forward);
    input_fetch_cancel(replay->fetch);
    replay->fetch = NULL;
    process_stop(replay->process);
    replay->process = NULL;
    event_del(replay->timer);
}

void replay_player_close(struct replay_player *replay)
{
    halt(replay);
    replay->events = NULL;
    if (replay->state != REPLAY_LOADING)
        release(replay);
}

static void fail(struct replay_player *replay, const char *text)
{
    halt(replay);
    replay->state = REPLAY_BROKEN;
    replay->events->failed(replay, text);
}

/* Reads the next input, and returns its size, which is 0 at the end. */
static size_t peek(const struct replay_player *replay, struct input *input)
{
    struct wire wire = input_window_at(&replay->recording, replay->offset);

    *input = (struct input){0};
    input_transfer(&wire, input);
    return wire.failed || replay->position == replay->length ? 0 : wire.used;
}

static void schedule(struct replay_player *replay)
{
    struct input input;

    if (replay->state != REPLAY_STILL)
        return;
    if (replay->seek_due)
        clock_set_timer(replay->timer, MAX(replay->rested_at - clock_ms(), 0));
    else if (replay->speed != REPLAY_PAUSED && peek(replay, &input) > 0)
        clock_set_timer(replay->timer,
                        MAX((int)MIN(input.delay_ms, LONGEST_PAUSE_MS) / replay->speed, SHORTEST_PAUSE_MS));
    else
        event_del(replay->timer);
}

static void send_next_input(struct replay_player *replay)
{
    const uint8_t *bytes = input_window_at(&replay->recording, replay->offset).in;
    struct input input;
    size_t size = peek(replay, &input);

    replay->offset += size;
    replay->position++;
    replay->elapsed_ms += input.delay_ms;
    process_request(replay->process, REQUEST_INPUT, bytes, size);
}

static void on_fetched(void *owner, enum fetch_result result)
{
    struct replay_player *replay = owner;
    struct input input;

    replay->fetch = NULL;
    if (result == FETCH_DONE && peek(replay, &input) > 0)
        send_next_input(replay);
    else
        fail(replay, result == FETCH_GONE ? "That recording has been deleted." : "The replay stopped short.");
}

void replay_player_step(struct replay_player *replay)
{
    struct input input;

    if (replay->state != REPLAY_STILL || !replay->process || peek(replay, &input) == 0)
        return;
    replay->state = REPLAY_STEPPING;
    if (input_window_holds(&replay->recording, replay->offset))
        send_next_input(replay);
    else
        replay->fetch =
            input_fetch_start(replay->forward.reader, &replay->recording, replay->offset, on_fetched, replay);
}

static void settle(struct replay_player *replay)
{
    replay->state = REPLAY_STILL;
    schedule(replay);
}

static enum reply_result take_frame(struct replay_player *replay, struct wire *body)
{
    struct view *view = &replay->view;
    bool settled;

    view->screen.changed_rows = 0;
    view_transfer(body, view);
    if (!wire_finished(body))
        return REPLY_GARBAGE;
    replay->has_view = true;
    settled = view->wait != WAIT_NOTHING;
    if (settled) {
        process_settle(replay->process);
        settle(replay);
    } else if (replay->speed != REPLAY_PAUSED) {
        process_hold(replay->process, replay->games->runtime->settings.frame_ms / replay->speed);
    }
    if (replay->state == REPLAY_STILL && replay->wanted == replay->length && !replay->seek_due) {
        replay->wanted = 0; /* A seek to the very end stops one short, since the game exits there. */
        replay_player_step(replay);
        settled = false;
    }
    replay->events->frame(replay, settled);
    return REPLY_TAKEN;
}

static enum reply_result on_reply(void *owner, enum reply type, struct wire *body)
{
    struct replay_player *replay = owner;

    if (type == REPLY_FRAME)
        return take_frame(replay, body);
    if (type != REPLY_OUTCOME)
        return type == REPLY_OPTIONS ? REPLY_TAKEN : REPLY_GARBAGE;
    halt(replay);
    replay->position = replay->length;
    replay->view.wait = WAIT_COMMAND;
    replay->view.events = replay->view.screen.changed_rows = 0;
    settle(replay);
    replay->events->frame(replay, true);
    return REPLY_TAKEN;
}

static void on_lost(void *owner, const char *reason)
{
    struct replay_player *replay = owner;

    (void)reason;
    replay->process = NULL;
    fail(replay, "The replay stopped short.");
}

static void go_to(struct replay_player *replay, uint32_t position);

static void on_forwarded(struct fast_forward *forward, enum fast_forward_end end, struct wire *outcome)
{
    static const struct process_events events = {on_reply, on_lost};
    struct replay_player *replay = CONTAINER_OF(forward, struct replay_player, forward);

    (void)outcome;
    if (end != FORWARD_READY) {
        fail(replay, "That game cannot be replayed just now.");
    } else if (replay->state == REPLAY_SURVEYING) {
        replay->state = REPLAY_SEEKING;
        replay->seek_due = false;
        replay->length = forward->reached.inputs + 1;
        replay->wanted = MIN(replay->wanted, replay->length);
        go_to(replay, replay->wanted);
    } else {
        replay->position = forward->reached.inputs;
        replay->offset = forward->reached.bytes;
        replay->elapsed_ms = forward->elapsed_ms;
        replay->process = forward->process;
        forward->process = NULL;
        replay->state = REPLAY_SHOWING;
        replay->rested_at = clock_ms() + MAX(clock_ms() - replay->sought_at, SHORTEST_REST_MS);
        process_hand_over(replay->process, &events, replay);
        process_request(replay->process, REQUEST_SHOW, NULL, 0);
    }
}

static struct blob copy_blob(const uint8_t *bytes, size_t size)
{
    return (struct blob){size > 0 ? memcpy(allocate(size), bytes, size) : NULL, size};
}

static void start_fast_forward(struct replay_player *replay, struct fast_forward forward, const struct waypoint *from)
{
    struct recording *recording = &replay->recording;

    free(recording->snapshot.bytes);
    recording->snapshot = copy_blob(from->snapshot.bytes, from->snapshot.size);
    recording->start = from->mark;
    replay->sought_at = clock_ms();
    replay->forward = forward;
    replay->forward.done = on_forwarded;
    replay->forward.payer = replay->address;
    replay->forward.recording = recording;
    replay->forward.reader = replay->games->storage->bulk_reader;
    replay->forward.stops_short = true;
    replay->forward.elapsed_ms = from->elapsed_ms;
    if (!fast_forward_start(&replay->forward, replay->games->processes))
        fail(replay, "The server is too busy to replay that game.");
}

static void go_to(struct replay_player *replay, uint32_t position)
{
    const struct waypoint *from = replay->waypoints + replay->waypoint_count - 1;

    halt(replay);
    replay->position = MIN(position, replay->length - 1);
    while (from->mark.inputs > replay->position)
        from--;
    start_fast_forward(replay, (struct fast_forward){.stop_after = replay->position}, from);
}

static void note_level(struct fast_forward *forward, uint32_t position, int depth)
{
    struct replay_player *replay = CONTAINER_OF(forward, struct replay_player, forward);

    if (replay->level_count < REPLAY_MOST_LEVELS)
        replay->levels[replay->level_count++] = (struct level_mark){position, depth};
}

/* Makes room, by dropping every other one. */
static void thin_waypoints(struct replay_player *replay)
{
    for (int i = 0; i < replay->waypoint_count; i++)
        if (i % 2 == 0)
            replay->waypoints[i / 2] = replay->waypoints[i];
        else
            free(replay->waypoints[i].snapshot.bytes);
    replay->waypoint_count /= 2;
    replay->waypoint_interval *= 2;
}

static void note_waypoint(struct fast_forward *forward, const uint8_t *bytes, size_t size)
{
    struct replay_player *replay = CONTAINER_OF(forward, struct replay_player, forward);

    if (replay->waypoint_count == REPLAY_MOST_WAYPOINTS)
        thin_waypoints(replay);
    replay->waypoints[replay->waypoint_count++] =
        (struct waypoint){forward->reached, forward->elapsed_ms, copy_blob(bytes, size)};
    forward->snapshot_due = forward->reached.inputs + replay->waypoint_interval;
}

/* Plays the whole game once, to find its length and its levels. The first waypoint is its very start. */
static void survey(struct replay_player *replay)
{
    replay->waypoint_count = 1;
    replay->waypoint_interval = LEAST_WAYPOINT_INTERVAL;
    start_fast_forward(replay,
                       (struct fast_forward){.level = note_level,
                                             .snapshot = note_waypoint,
                                             .snapshot_due = replay->waypoint_interval,
                                             .stop_after = UINT32_MAX},
                       replay->waypoints);
}

static void on_timer(evutil_socket_t unused, short what, void *argument)
{
    struct replay_player *replay = argument;

    (void)unused, (void)what;
    if (!replay->seek_due) {
        replay_player_step(replay);
    } else if (replay->state == REPLAY_STILL) {
        replay->seek_due = false;
        replay->state = REPLAY_SEEKING;
        go_to(replay, replay->wanted);
    }
}

void replay_player_seek(struct replay_player *replay, uint32_t position)
{
    replay->wanted = replay->length == 0 ? position : MIN(position, replay->length);
    replay->seek_due = true;
    schedule(replay);
}

void replay_player_set_speed(struct replay_player *replay, int speed)
{
    replay->speed = CLAMP(speed, REPLAY_PAUSED, REPLAY_FASTEST);
    schedule(replay);
}

static void load(struct job *job, struct database *database)
{
    struct replay_player *replay = CONTAINER_OF(job, struct replay_player, job);
    struct score score;
    struct wire first;

    if (catalog_find(database, replay->game, &score))
        recordings_load(database, replay->game, &replay->recording);
    first = input_window_at(&replay->recording, 0);
    input_transfer(&first, &(struct input){0});
    replay->missing = first.failed;
}

static void on_loaded(struct job *job)
{
    struct replay_player *replay = CONTAINER_OF(job, struct replay_player, job);

    replay->state = REPLAY_SURVEYING;
    if (!replay->events) {
        release(replay);
        return;
    }
    if (!job->succeeded || replay->missing)
        fail(replay, "There is no replay of that game.");
    else
        survey(replay);
}

struct replay_player *replay_player_open(struct games *games, struct address *address, int64_t game,
                                         const struct replay_player_events *events, void *owner)
{
    struct replay_player *replay;

    if (!games_begin_replay(games, address))
        return NULL;
    replay = allocate(sizeof *replay);
    replay->owner = owner;
    replay->game = game;
    replay->events = events;
    replay->games = games;
    replay->address = address;
    replay->timer = require(evtimer_new(games->runtime->loop, on_timer, replay));
    replay->job = (struct job){.run = load, .done = on_loaded};
    view_clear(&replay->view);
    db_reader_submit(games->storage->bulk_reader, &replay->job);
    return replay;
}
