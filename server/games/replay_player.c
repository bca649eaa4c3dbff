#include "server/games/replay_player.h"

#include "protocol/channel/record.h"
#include "protocol/wire.h"
#include "scores/recordings.h"
#include "server/base/clock.h"
#include "server/base/memory.h"
#include "server/games/games.h"
#include "server/games/process.h"
#include "server/net/address.h"
#include <event2/event.h>
#include <stdlib.h>

enum { LONGEST_PAUSE_MS = 1000, SHORTEST_PAUSE_MS = 2, SHORTEST_REST_MS = 50 };

/* A seek of so few inputs onward just plays them. Any other is a jump, which takes a fresh process. */
enum { MOST_STEPS = 16 };

static const char cannot_replay[] = "That game cannot be replayed just now.",
                  too_busy[] = "The server is too busy to replay that game.";

static void release(struct replay_player *replay)
{
    games_end_replay(replay->games, replay->address);
    recording_free(&replay->recording);
    replay_survey_free(&replay->survey);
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
    replay_survey_stop(&replay->survey);
    replay->state = REPLAY_BROKEN;
    replay->events->failed(replay, text);
}

/* Reads the next input, and returns its size, which is 0 at the end. */
static size_t peek(const struct replay_player *replay, struct input *input)
{
    struct wire wire = input_window_at(&replay->recording, replay->offset);

    *input = (struct input){0};
    input_transfer(&wire, input);
    return wire.failed ? 0 : wire.used;
}

bool replay_player_is_at_end(const struct replay_player *replay)
{
    return replay->state == REPLAY_STILL && (!replay->process || peek(replay, &(struct input){0}) == 0);
}

uint32_t replay_player_goal(const struct replay_player *replay)
{
    uint32_t goal = replay->seeking ? replay->wanted : replay->position;

    return replay->survey.length > 0 ? MIN(goal, replay->survey.length) : goal;
}

static bool can_step_to_goal(const struct replay_player *replay)
{
    uint32_t goal = replay_player_goal(replay);

    return goal > replay->position && goal - replay->position <= MOST_STEPS && !replay_player_is_at_end(replay);
}

/* How long until the next step or jump, or -1 if none is due. */
static int64_t next_move_ms(const struct replay_player *replay)
{
    struct input input;

    if (can_step_to_goal(replay))
        return SHORTEST_PAUSE_MS;
    if (replay->seeking)
        return replay_survey_covers(&replay->survey, replay->wanted) ? MAX(replay->rested_at - clock_ms(), 0) : -1;
    if (replay->speed == REPLAY_PAUSED || peek(replay, &input) == 0)
        return -1;
    return MAX((int)MIN(input.delay_ms, LONGEST_PAUSE_MS) / replay->speed, SHORTEST_PAUSE_MS);
}

static void schedule(struct replay_player *replay)
{
    int64_t wait_ms;

    if (replay->state != REPLAY_STILL)
        return;
    if (replay->position == replay_player_goal(replay))
        replay->seeking = false;
    wait_ms = next_move_ms(replay);
    if (wait_ms >= 0)
        clock_set_timer(replay->timer, wait_ms);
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
    replay->played_ms += input.delay_ms;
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
    if (replay->state != REPLAY_STILL || replay_player_is_at_end(replay))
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

static void on_survey_advanced(struct replay_survey *survey)
{
    struct replay_player *replay = CONTAINER_OF(survey, struct replay_player, survey);

    if (!evtimer_pending(replay->timer, NULL)) /* A seek may be waiting for it. */
        schedule(replay);
    replay->events->surveyed(replay);
}

static void on_survey_failed(struct replay_survey *survey)
{
    fail(CONTAINER_OF(survey, struct replay_player, survey), cannot_replay);
}

/* Returns false if it has failed, and so may have been closed. */
static bool start_survey(struct replay_player *replay)
{
    replay->survey.advanced = on_survey_advanced;
    replay->survey.failed = on_survey_failed;
    if (replay_survey_start(&replay->survey, replay->games, replay->address, &replay->recording))
        return true;
    fail(replay, too_busy);
    return false;
}

static enum reply_result take_frame(struct replay_player *replay, struct wire *body)
{
    struct view *view = &replay->view;
    bool settled;

    view->screen.changed_rows = 0;
    view_transfer(body, view);
    if (!wire_finished(body))
        return REPLY_GARBAGE;
    if (!replay->has_view && replay->events->surveyed) {
        bool started = start_survey(replay);

        if (!started)
            return REPLY_TAKEN;
    }
    replay->has_view = true;
    settled = view->wait != WAIT_NOTHING;
    if (settled) {
        process_settle(replay->process);
        settle(replay);
    } else if (replay->speed != REPLAY_PAUSED) {
        process_hold(replay->process, replay->games->runtime->settings.frame_ms / replay->speed);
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

static void on_jumped(struct fast_forward *forward, enum fast_forward_end end, struct wire *outcome)
{
    static const struct process_events events = {on_reply, on_lost};
    struct replay_player *replay = CONTAINER_OF(forward, struct replay_player, forward);

    (void)outcome;
    if (end != FORWARD_READY) {
        fail(replay, cannot_replay);
        return;
    }
    replay->position = forward->reached.inputs;
    replay->offset = forward->reached.bytes;
    replay->process = forward->process;
    forward->process = NULL;
    replay->rested_at = clock_ms() + MAX(clock_ms() - replay->jumped_at, SHORTEST_REST_MS);
    process_hand_over(replay->process, &events, replay);
    process_request(replay->process, REQUEST_SHOW, NULL, 0);
}

/* A jump to the very end stops one short, since the game exits there. A step then does the rest. */
static void jump(struct replay_player *replay, uint32_t position)
{
    halt(replay);
    replay_survey_set_start(&replay->survey, position, &replay->recording);
    replay->state = REPLAY_JUMPING;
    replay->jumped_at = clock_ms();
    replay->forward = (struct fast_forward){.done = on_jumped,
                                            .recording = &replay->recording,
                                            .reader = replay->games->storage->bulk_reader,
                                            .payer = replay->address,
                                            .stops_short = true,
                                            .stop_after = position};
    if (!fast_forward_start(&replay->forward, replay->games->processes))
        fail(replay, too_busy);
}

static void on_timer(evutil_socket_t unused, short what, void *argument)
{
    struct replay_player *replay = argument;

    (void)unused, (void)what;
    if (!replay->seeking || can_step_to_goal(replay))
        replay_player_step(replay);
    else if (replay->state == REPLAY_STILL)
        jump(replay, replay_player_goal(replay));
}

void replay_player_seek(struct replay_player *replay, uint32_t position)
{
    replay->wanted = position;
    replay->seeking = true;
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
    struct wire first;

    if (catalog_find(database, replay->game, &replay->score))
        recordings_load(database, replay->game, &replay->recording);
    first = input_window_at(&replay->recording, 0);
    input_transfer(&first, &(struct input){0});
    replay->missing = first.failed;
}

static void on_loaded(struct job *job)
{
    struct replay_player *replay = CONTAINER_OF(job, struct replay_player, job);

    replay->state = REPLAY_JUMPING;
    if (!replay->events) {
        release(replay);
        return;
    }
    if (!job->succeeded || replay->missing)
        fail(replay, "There is no replay of that game.");
    else
        jump(replay, 0);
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
