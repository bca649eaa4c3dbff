#include "server/games/replay_player.h"

#include "protocol/channel/record.h"
#include "protocol/wire.h"
#include "server/base/clock.h"
#include "server/base/memory.h"
#include "server/games/process.h"
#include "server/server.h"
#include <event2/event.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_PAUSE_MS = 1000, SHORTEST_PAUSE_MS = 2, SHORTEST_REST_MS = 50, LEAST_WAYPOINT_INTERVAL = 2048 };

static void release(struct replay_player *replay_player)
{
    replay_player->server->counters.replays--;
    claim_free(&replay_player->claim);
    for (int i = 0; i < replay_player->waypoint_count; i++)
        free(replay_player->waypoints[i].snapshot.bytes);
    event_free(replay_player->timer);
    free(replay_player);
}

static void halt(struct replay_player *replay_player)
{
    fast_forward_cancel(&replay_player->fast_forward);
    process_stop(replay_player->process);
    replay_player->process = NULL;
    event_del(replay_player->timer);
}

void replay_player_close(struct replay_player *replay_player)
{
    halt(replay_player);
    replay_player->events = NULL;
    if (replay_player->state != REPLAY_LOADING)
        release(replay_player);
}

static void fail(struct replay_player *replay_player, const char *text)
{
    halt(replay_player);
    replay_player->state = REPLAY_BROKEN;
    replay_player->events->failed(replay_player, text);
}

/* Returns its size, which is 0 at the end. */
static size_t peek(const struct replay_player *replay_player, struct input *input)
{
    const struct blob *inputs = &replay_player->claim.recording.inputs;
    struct wire wire;

    if (replay_player->offset >= inputs->size)
        return 0;
    wire = wire_reader(inputs->bytes + replay_player->offset, inputs->size - replay_player->offset);
    input_transfer(&wire, input);
    return wire.failed ? 0 : wire.used;
}

static bool advance(struct replay_player *replay_player)
{
    struct input input;
    size_t size = peek(replay_player, &input);

    if (size == 0)
        return false;
    replay_player->offset += size;
    replay_player->position++;
    replay_player->elapsed_ms += input.delay_ms;
    return true;
}

static void schedule(struct replay_player *replay_player)
{
    struct input input;

    if (replay_player->state != REPLAY_STILL)
        return;
    if (replay_player->seek_due)
        clock_set_timer(replay_player->timer, MAX(replay_player->rested_at - clock_ms(), 0));
    else if (replay_player->speed != REPLAY_PAUSED && peek(replay_player, &input) > 0)
        clock_set_timer(replay_player->timer,
                        MAX((int)MIN(input.delay_ms, LONGEST_PAUSE_MS) / replay_player->speed, SHORTEST_PAUSE_MS));
    else
        event_del(replay_player->timer);
}

void replay_player_step(struct replay_player *replay_player)
{
    size_t start = replay_player->offset;

    if (replay_player->state != REPLAY_STILL || !replay_player->process || !advance(replay_player))
        return;
    replay_player->state = REPLAY_STEPPING;
    process_request(replay_player->process, REQUEST_INPUT, replay_player->claim.recording.inputs.bytes + start,
                    replay_player->offset - start);
}

static void settle(struct replay_player *replay_player)
{
    replay_player->state = REPLAY_STILL;
    schedule(replay_player);
}

static enum reply_result take_frame(struct replay_player *replay_player, struct wire *body)
{
    struct view *view = &replay_player->view;
    bool settled;

    view->screen.changed_rows = 0;
    view_transfer(body, view);
    if (!wire_finished(body))
        return REPLY_GARBAGE;
    replay_player->has_view = true;
    if ((settled = view->wait != WAIT_NOTHING)) {
        process_settle(replay_player->process);
        settle(replay_player);
    } else if (replay_player->speed != REPLAY_PAUSED) {
        process_hold(replay_player->process, replay_player->server->settings.frame_ms / replay_player->speed);
    }
    if (replay_player->state == REPLAY_STILL && replay_player->wanted == replay_player->length &&
        !replay_player->seek_due) {
        replay_player->wanted = 0; /* A seek to the very end stops one short, since the game exits there. */
        replay_player_step(replay_player);
        settled = false;
    }
    replay_player->events->frame(replay_player, settled);
    return REPLY_TAKEN;
}

static enum reply_result on_reply(void *owner, enum reply type, struct wire *body)
{
    struct replay_player *replay_player = owner;

    if (type == REPLY_FRAME)
        return take_frame(replay_player, body);
    if (type != REPLY_OUTCOME)
        return type == REPLY_OPTIONS ? REPLY_TAKEN : REPLY_GARBAGE;
    halt(replay_player);
    replay_player->position = replay_player->length;
    replay_player->offset = replay_player->claim.recording.inputs.size;
    replay_player->view.wait = WAIT_COMMAND;
    replay_player->view.events = replay_player->view.screen.changed_rows = 0;
    settle(replay_player);
    replay_player->events->frame(replay_player, true);
    return REPLY_TAKEN;
}

static void on_lost(void *owner, const char *reason)
{
    struct replay_player *replay_player = owner;

    (void)reason;
    replay_player->process = NULL;
    fail(replay_player, "The replay stopped short.");
}

static void go_to(struct replay_player *replay_player, uint32_t position);

static void on_forwarded(struct fast_forward *fast_forward, enum fast_forward_end end, struct wire *outcome)
{
    static const struct process_events events = {on_reply, on_lost};
    struct replay_player *replay_player = CONTAINER_OF(fast_forward, struct replay_player, fast_forward);

    (void)outcome;
    if (end != FORWARD_READY) {
        fail(replay_player, "That game cannot be replayed just now.");
    } else if (replay_player->state == REPLAY_SURVEYING) {
        replay_player->state = REPLAY_SEEKING;
        replay_player->seek_due = false;
        go_to(replay_player, replay_player->wanted);
    } else {
        replay_player->process = fast_forward->process;
        fast_forward->process = NULL;
        replay_player->state = REPLAY_SHOWING;
        replay_player->rested_at = clock_ms() + MAX(clock_ms() - replay_player->sought_at, SHORTEST_REST_MS);
        process_hand_over(replay_player->process, &events, replay_player);
        process_request(replay_player->process, REQUEST_SHOW, NULL, 0);
    }
}

static void start_fast_forward(struct replay_player *replay_player, struct fast_forward fast_forward,
                               const struct waypoint *from, size_t end)
{
    const struct recording *whole = &replay_player->claim.recording;

    replay_player->sought_at = clock_ms();
    replay_player->part = (struct recording){
        whole->origin, from->snapshot, from->mark, {whole->inputs.bytes + from->mark.bytes, end - from->mark.bytes}};
    replay_player->fast_forward = fast_forward;
    replay_player->fast_forward.done = on_forwarded;
    replay_player->fast_forward.recording = &replay_player->part;
    if (!fast_forward_start(&replay_player->fast_forward, replay_player->server))
        fail(replay_player, "The server is too busy to replay that game.");
}

static void advance_to(struct replay_player *replay_player, uint32_t position)
{
    while (replay_player->position < position && advance(replay_player))
        continue;
}

static void go_to(struct replay_player *replay_player, uint32_t position)
{
    const struct waypoint *from = replay_player->waypoints + replay_player->waypoint_count - 1;

    halt(replay_player);
    position = MIN(position, replay_player->last_input.inputs);
    while (from->mark.inputs > position)
        from--;
    replay_player->position = from->mark.inputs;
    replay_player->offset = from->mark.bytes;
    replay_player->elapsed_ms = from->elapsed_ms;
    advance_to(replay_player, position);
    start_fast_forward(replay_player, (struct fast_forward){0}, from, replay_player->offset);
}

static void note_level(struct fast_forward *fast_forward, uint32_t position, int depth)
{
    struct replay_player *replay_player = CONTAINER_OF(fast_forward, struct replay_player, fast_forward);

    if (replay_player->level_count < REPLAY_MOST_LEVELS)
        replay_player->levels[replay_player->level_count++] = (struct level_mark){position, depth};
}

/* Far enough apart that there is room for them all. */
static uint32_t waypoint_interval(const struct replay_player *replay_player)
{
    return MAX(replay_player->length / REPLAY_MOST_WAYPOINTS + 1, LEAST_WAYPOINT_INTERVAL);
}

static void note_waypoint(struct fast_forward *fast_forward, const uint8_t *bytes, size_t size)
{
    struct replay_player *replay_player = CONTAINER_OF(fast_forward, struct replay_player, fast_forward);

    advance_to(replay_player, fast_forward->reached.inputs);
    replay_player->waypoints[replay_player->waypoint_count++] = (struct waypoint){
        fast_forward->reached, replay_player->elapsed_ms, {memcpy(allocate(size), bytes, size), size}};
    fast_forward->snapshot_due = fast_forward->reached.inputs + waypoint_interval(replay_player);
}

/* Plays the whole game once, to find its levels. The first waypoint is its very start. */
static void survey(struct replay_player *replay_player)
{
    replay_player->waypoint_count = 1;
    start_fast_forward(replay_player,
                       (struct fast_forward){.level = note_level,
                                             .snapshot = note_waypoint,
                                             .snapshot_due = waypoint_interval(replay_player)},
                       replay_player->waypoints, replay_player->last_input.bytes);
}

static void on_timer(evutil_socket_t unused, short what, void *argument)
{
    struct replay_player *replay_player = argument;

    (void)unused, (void)what;
    if (!replay_player->seek_due) {
        replay_player_step(replay_player);
    } else if (replay_player->state == REPLAY_STILL) {
        replay_player->seek_due = false;
        replay_player->state = REPLAY_SEEKING;
        go_to(replay_player, replay_player->wanted);
    }
}

void replay_player_seek(struct replay_player *replay_player, uint32_t position)
{
    replay_player->wanted = replay_player->state == REPLAY_LOADING ? position : MIN(position, replay_player->length);
    replay_player->seek_due = true;
    schedule(replay_player);
}

void replay_player_set_speed(struct replay_player *replay_player, int speed)
{
    replay_player->speed = CLAMP(speed, REPLAY_PAUSED, REPLAY_FASTEST);
    schedule(replay_player);
}

static void load(struct lookup *lookup, struct database *database)
{
    struct replay_player *replay_player = CONTAINER_OF(lookup, struct replay_player, lookup);
    const struct blob *inputs = &replay_player->claim.recording.inputs;
    struct input input;
    struct wire wire;

    results_find_claim(database, replay_player->game, &replay_player->claim);
    wire = wire_reader(inputs->bytes, inputs->size);
    for (struct mark next = {0}; !wire.failed && wire.used < wire.size;
         next = (struct mark){next.inputs + 1, wire.used}) {
        input_transfer(&wire, &input);
        if (!wire.failed)
            replay_player->last_input = next;
    }
}

static void on_loaded(struct lookup *lookup)
{
    struct replay_player *replay_player = CONTAINER_OF(lookup, struct replay_player, lookup);

    replay_player->state = REPLAY_SURVEYING;
    if (!replay_player->events) {
        release(replay_player);
        return;
    }
    replay_player->missing = peek(replay_player, &(struct input){0}) == 0;
    replay_player->length = replay_player->last_input.inputs + !replay_player->missing;
    replay_player->wanted = MIN(replay_player->wanted, replay_player->length);
    if (!lookup->succeeded || replay_player->missing)
        fail(replay_player, "There is no replay of that game.");
    else
        survey(replay_player);
}

struct replay_player *replay_player_open(struct server *server, int64_t game, const struct replay_player_events *events,
                                         void *owner)
{
    struct replay_player *replay_player;

    if (server->settings.replays > 0 && server->counters.replays >= server->settings.replays)
        return NULL;
    server->counters.replays++;
    replay_player = allocate(sizeof *replay_player);
    replay_player->owner = owner;
    replay_player->game = game;
    replay_player->events = events;
    replay_player->server = server;
    replay_player->timer = require(evtimer_new(server->base, on_timer, replay_player));
    replay_player->lookup = (struct lookup){.run = load, .done = on_loaded};
    view_clear(&replay_player->view);
    db_reader_submit(server->db_reader, &replay_player->lookup);
    return replay_player;
}
