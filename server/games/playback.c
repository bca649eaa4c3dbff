#include "server/games/playback.h"

#include "protocol/channel/record.h"
#include "protocol/wire.h"
#include "server/core/clock.h"
#include "server/core/memory.h"
#include "server/games/process.h"
#include "server/server.h"
#include <event2/event.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_PAUSE_MS = 1000, SHORTEST_PAUSE_MS = 2, SHORTEST_REST_MS = 50, LEAST_WAYPOINT_INTERVAL = 2048 };

static void release(struct playback *playback)
{
    playback->server->tally.replays--;
    claim_free(&playback->claim);
    for (int i = 0; i < playback->waypoint_count; i++)
        free(playback->waypoints[i].snapshot.bytes);
    event_free(playback->timer);
    free(playback);
}

static void halt(struct playback *playback)
{
    replay_cancel(&playback->replay);
    process_stop(playback->process);
    playback->process = NULL;
    event_del(playback->timer);
}

void playback_close(struct playback *playback)
{
    halt(playback);
    playback->events = NULL;
    if (playback->state != PLAYBACK_LOADING)
        release(playback);
}

static void fail(struct playback *playback, const char *text)
{
    halt(playback);
    playback->state = PLAYBACK_BROKEN;
    playback->events->failed(playback, text);
}

/* Returns its size, which is 0 at the end. */
static size_t peek(const struct playback *playback, struct input *input)
{
    const struct blob *inputs = &playback->claim.recording.inputs;
    struct wire wire;

    if (playback->offset >= inputs->size)
        return 0;
    wire = wire_reader(inputs->bytes + playback->offset, inputs->size - playback->offset);
    input_transfer(&wire, input);
    return wire.failed ? 0 : wire.used;
}

static bool advance(struct playback *playback)
{
    struct input input;
    size_t size = peek(playback, &input);

    if (size == 0)
        return false;
    playback->offset += size;
    playback->position++;
    playback->elapsed_ms += input.delay_ms;
    return true;
}

static void schedule(struct playback *playback)
{
    struct input input;

    if (playback->state != PLAYBACK_STILL)
        return;
    if (playback->seek_due)
        clock_set_timer(playback->timer, MAX(playback->rested_at - clock_ms(), 0));
    else if (playback->speed != PLAYBACK_PAUSED && peek(playback, &input) > 0)
        clock_set_timer(playback->timer,
                        MAX((int)MIN(input.delay_ms, LONGEST_PAUSE_MS) / playback->speed, SHORTEST_PAUSE_MS));
    else
        event_del(playback->timer);
}

void playback_step(struct playback *playback)
{
    size_t start = playback->offset;

    if (playback->state != PLAYBACK_STILL || !playback->process || !advance(playback))
        return;
    playback->state = PLAYBACK_STEPPING;
    process_request(playback->process, REQUEST_INPUT, playback->claim.recording.inputs.bytes + start,
                    playback->offset - start);
}

static void settle(struct playback *playback)
{
    playback->state = PLAYBACK_STILL;
    schedule(playback);
}

static enum verdict take_frame(struct playback *playback, struct wire *body)
{
    struct view *view = &playback->view;
    bool settled;

    view->screen.changed_rows = 0;
    view_transfer(body, view);
    if (!wire_finished(body))
        return REPLY_GARBAGE;
    playback->has_view = true;
    if ((settled = view->wait != WAIT_NOTHING)) {
        process_settle(playback->process);
        settle(playback);
    } else if (playback->speed != PLAYBACK_PAUSED) {
        process_hold(playback->process, playback->server->settings.frame_ms / playback->speed);
    }
    if (playback->state == PLAYBACK_STILL && playback->wanted == playback->length && !playback->seek_due) {
        playback->wanted = 0; /* A seek to the very end stops one short, since the game exits there. */
        playback_step(playback);
        settled = false;
    }
    playback->events->frame(playback, settled);
    return REPLY_TAKEN;
}

static enum verdict on_reply(void *owner, enum reply type, struct wire *body)
{
    struct playback *playback = owner;

    if (type == REPLY_FRAME)
        return take_frame(playback, body);
    if (type != REPLY_OUTCOME)
        return type == REPLY_OPTIONS ? REPLY_TAKEN : REPLY_GARBAGE;
    halt(playback);
    playback->position = playback->length;
    playback->offset = playback->claim.recording.inputs.size;
    playback->view.wait = WAIT_COMMAND;
    playback->view.events = playback->view.screen.changed_rows = 0;
    settle(playback);
    playback->events->frame(playback, true);
    return REPLY_TAKEN;
}

static void on_lost(void *owner, const char *reason)
{
    struct playback *playback = owner;

    (void)reason;
    playback->process = NULL;
    fail(playback, "The replay stopped short.");
}

static void go_to(struct playback *playback, uint32_t position);

static void on_replayed(struct replay *replay, enum replay_end end, struct wire *outcome)
{
    static const struct process_events events = {on_reply, on_lost};
    struct playback *playback = CONTAINER_OF(replay, struct playback, replay);

    (void)outcome;
    if (end != REPLAY_READY) {
        fail(playback, "That game cannot be replayed just now.");
    } else if (playback->state == PLAYBACK_SURVEYING) {
        playback->state = PLAYBACK_SEEKING;
        playback->seek_due = false;
        go_to(playback, playback->wanted);
    } else {
        playback->process = replay->process;
        replay->process = NULL;
        playback->state = PLAYBACK_SHOWING;
        playback->rested_at = clock_ms() + MAX(clock_ms() - playback->sought_at, SHORTEST_REST_MS);
        process_hand_over(playback->process, &events, playback);
        process_request(playback->process, REQUEST_SHOW, NULL, 0);
    }
}

static void start_replay(struct playback *playback, struct replay replay, const struct waypoint *from, size_t end)
{
    const struct recording *whole = &playback->claim.recording;

    playback->sought_at = clock_ms();
    playback->part = (struct recording){
        whole->origin, from->snapshot, from->mark, {whole->inputs.bytes + from->mark.bytes, end - from->mark.bytes}};
    playback->replay = replay;
    playback->replay.done = on_replayed;
    playback->replay.recording = &playback->part;
    if (!replay_start(&playback->replay, playback->server))
        fail(playback, "The server is too busy to replay that game.");
}

static void advance_to(struct playback *playback, uint32_t position)
{
    while (playback->position < position && advance(playback))
        continue;
}

static void go_to(struct playback *playback, uint32_t position)
{
    const struct waypoint *from = playback->waypoints + playback->waypoint_count - 1;

    halt(playback);
    position = MIN(position, playback->last_input.inputs);
    while (from->mark.inputs > position)
        from--;
    playback->position = from->mark.inputs;
    playback->offset = from->mark.bytes;
    playback->elapsed_ms = from->elapsed_ms;
    advance_to(playback, position);
    start_replay(playback, (struct replay){0}, from, playback->offset);
}

static void note_level(struct replay *replay, uint32_t position, int depth)
{
    struct playback *playback = CONTAINER_OF(replay, struct playback, replay);

    if (playback->level_count < PLAYBACK_MOST_LEVELS)
        playback->levels[playback->level_count++] = (struct level_mark){position, depth};
}

/* Far enough apart that there is room for them all. */
static uint32_t waypoint_interval(const struct playback *playback)
{
    return MAX(playback->length / PLAYBACK_MOST_WAYPOINTS + 1, LEAST_WAYPOINT_INTERVAL);
}

static void note_waypoint(struct replay *replay, const uint8_t *bytes, size_t size)
{
    struct playback *playback = CONTAINER_OF(replay, struct playback, replay);

    advance_to(playback, replay->reached.inputs);
    playback->waypoints[playback->waypoint_count++] =
        (struct waypoint){replay->reached, playback->elapsed_ms, {memcpy(allocate(size), bytes, size), size}};
    replay->snapshot_due = replay->reached.inputs + waypoint_interval(playback);
}

/* Plays the whole game once, to find its levels. The first waypoint is its very start. */
static void survey(struct playback *playback)
{
    playback->waypoint_count = 1;
    start_replay(
        playback,
        (struct replay){.level = note_level, .snapshot = note_waypoint, .snapshot_due = waypoint_interval(playback)},
        playback->waypoints, playback->last_input.bytes);
}

static void on_timer(evutil_socket_t unused, short what, void *argument)
{
    struct playback *playback = argument;

    (void)unused, (void)what;
    if (!playback->seek_due) {
        playback_step(playback);
    } else if (playback->state == PLAYBACK_STILL) {
        playback->seek_due = false;
        playback->state = PLAYBACK_SEEKING;
        go_to(playback, playback->wanted);
    }
}

void playback_seek(struct playback *playback, uint32_t position)
{
    playback->wanted = playback->state == PLAYBACK_LOADING ? position : MIN(position, playback->length);
    playback->seek_due = true;
    schedule(playback);
}

void playback_set_speed(struct playback *playback, int speed)
{
    playback->speed = CLAMP(speed, PLAYBACK_PAUSED, PLAYBACK_FASTEST);
    schedule(playback);
}

static void load(struct lookup *lookup, struct database *database)
{
    struct playback *playback = CONTAINER_OF(lookup, struct playback, lookup);
    const struct blob *inputs = &playback->claim.recording.inputs;
    struct input input;
    struct wire wire;

    results_find_claim(database, playback->game, &playback->claim);
    wire = wire_reader(inputs->bytes, inputs->size);
    for (struct mark next = {0}; !wire.failed && wire.used < wire.size;
         next = (struct mark){next.inputs + 1, wire.used}) {
        input_transfer(&wire, &input);
        if (!wire.failed)
            playback->last_input = next;
    }
}

static void on_loaded(struct lookup *lookup)
{
    struct playback *playback = CONTAINER_OF(lookup, struct playback, lookup);

    playback->state = PLAYBACK_SURVEYING;
    if (!playback->events) {
        release(playback);
        return;
    }
    playback->missing = peek(playback, &(struct input){0}) == 0;
    playback->length = playback->last_input.inputs + !playback->missing;
    playback->wanted = MIN(playback->wanted, playback->length);
    if (!lookup->succeeded || playback->missing)
        fail(playback, "There is no replay of that game.");
    else
        survey(playback);
}

struct playback *playback_open(struct server *server, int64_t game, const struct playback_events *events, void *owner)
{
    struct playback *playback;

    if (server->settings.replays > 0 && server->tally.replays >= server->settings.replays)
        return NULL;
    server->tally.replays++;
    playback = allocate(sizeof *playback);
    playback->owner = owner;
    playback->game = game;
    playback->events = events;
    playback->server = server;
    playback->timer = require(evtimer_new(server->base, on_timer, playback));
    playback->lookup = (struct lookup){.run = load, .done = on_loaded};
    view_clear(&playback->view);
    library_submit(server->library, &playback->lookup);
    return playback;
}
