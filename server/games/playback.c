#include "server/games/playback.h"

#include "protocol/channel/record.h"
#include "protocol/wire.h"
#include "server/core/clock.h"
#include "server/core/log.h"
#include "server/games/process.h"
#include "server/server.h"
#include <event2/event.h>
#include <stdlib.h>

enum { LONGEST_PAUSE_MS = 1000, SHORTEST_PAUSE_MS = 2, SHORTEST_REST_MS = 50, WAYPOINT_INTERVAL = 4096 };

static void release(struct playback *playback)
{
    playback->server->tally.replays--;
    claim_free(&playback->claim);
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

static void on_level(struct replay *replay, uint32_t position, int depth)
{
    struct playback *playback = CONTAINER_OF(replay, struct playback, replay);

    if (playback->state == PLAYBACK_SURVEYING && playback->level_count < PLAYBACK_MOST_LEVELS)
        playback->levels[playback->level_count++] = (struct level_mark){position, depth};
}

static void rewind_to(struct playback *playback, uint32_t position)
{
    uint32_t nearest = MIN(position / WAYPOINT_INTERVAL, PLAYBACK_MOST_WAYPOINTS - 1);

    playback->position = nearest * WAYPOINT_INTERVAL;
    playback->offset = playback->waypoints[nearest].offset;
    playback->elapsed_ms = playback->waypoints[nearest].elapsed_ms;
    while (playback->position < position && advance(playback))
        continue;
}

static void go_to(struct playback *playback, uint32_t position)
{
    halt(playback);
    rewind_to(playback, MIN(position, playback->length - 1));
    playback->sought_at = clock_ms();
    playback->part = playback->claim.recording;
    playback->part.inputs.size = playback->offset;
    playback->replay = (struct replay){.done = on_replayed, .level = on_level, .recording = &playback->part};
    if (!replay_start(&playback->replay, playback->server))
        fail(playback, "The server is too busy to replay that game.");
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
    struct input input = {0};
    struct wire wire;

    results_next_claim(database, playback->game - 1, false, &playback->claim);
    wire = wire_reader(inputs->bytes, inputs->size);
    for (uint64_t elapsed_ms = 0; !wire.failed && wire.used < wire.size; elapsed_ms += input.delay_ms) {
        uint32_t count = playback->counted;

        if (count % WAYPOINT_INTERVAL == 0 && count / WAYPOINT_INTERVAL < PLAYBACK_MOST_WAYPOINTS)
            playback->waypoints[count / WAYPOINT_INTERVAL] = (struct waypoint){wire.used, elapsed_ms};
        input_transfer(&wire, &input);
        playback->counted += !wire.failed;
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
    playback->length = playback->counted;
    playback->wanted = MIN(playback->wanted, playback->length);
    playback->missing = playback->claim.game != playback->game || playback->claim.removed || playback->length == 0;
    if (!lookup->succeeded || playback->missing)
        fail(playback, "There is no replay of that game.");
    else
        go_to(playback, playback->length);
}

struct playback *playback_open(struct server *server, int64_t game, const struct playback_events *events, void *owner)
{
    struct playback *playback;

    if (server->settings.replays > 0 && server->tally.replays >= server->settings.replays)
        return NULL;
    server->tally.replays++;
    playback = allocate(sizeof *playback);
    playback->owner = owner;
    playback->game = MAX(game, 0);
    playback->events = events;
    playback->server = server;
    playback->timer = require(evtimer_new(server->base, on_timer, playback));
    playback->lookup = (struct lookup){.run = load, .done = on_loaded};
    view_clear(&playback->view);
    library_submit(server->library, &playback->lookup);
    return playback;
}
