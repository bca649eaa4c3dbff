#include "game/programs/channel_host.h"

#include "game/ending.h"
#include "game/snapshot.h"
#include "game/state.h"
#include "protocol/channel/channel.h"
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

/* How many arrivals on a level one REPLY_READY reports. A replay only lacks its seek marks for any more. */
enum { MOST_ARRIVALS = 64 };

struct channel_host {
    struct game_host host;
    enum request request;      /* The one being answered. */
    struct wire body;          /* What is left of it. */
    struct options options;    /* As last sent to the server. */
    int depth;                 /* After the previous input. */
    int inputs, arrival_count; /* So far in this request. */
    struct {
        uint16_t inputs;
        int16_t depth;
    } arrivals[MOST_ARRIVALS];
    struct game *game;
    uint8_t *buffer; /* For both directions: a request is used up before it is answered. */
};

static struct wire begin_reply(struct channel_host *channel, enum reply type)
{
    struct wire wire = wire_writer(channel->buffer, CHANNEL_MAX_SIZE);

    wire_number(&wire, type, 0, REPLY_COUNT - 1);
    return wire;
}

static void send_reply(struct wire wire)
{
    if (wire.failed || write(CHANNEL_FD, wire.out, wire.used) < 0)
        _exit(EXIT_FAILURE);
}

static bool receive_request(struct channel_host *channel)
{
    ssize_t size = read(CHANNEL_FD, channel->buffer, CHANNEL_MAX_SIZE);

    channel->body = wire_reader(channel->buffer, (size_t)MAX(size, 0));
    WIRE_NUMBER(&channel->body, channel->request, 0, REQUEST_SNAPSHOT);
    return !channel->body.failed;
}

static void send_frame(struct channel_host *channel)
{
    struct view *view = &channel->host.view;
    struct wire wire;

    if (channel->request == REQUEST_SHOW || !options_equal(&channel->options, &channel->game->options)) {
        channel->options = channel->game->options;
        wire = begin_reply(channel, REPLY_OPTIONS);
        options_transfer(&wire, &channel->options);
        send_reply(wire);
    }
    wire = begin_reply(channel, REPLY_FRAME);
    view_transfer(&wire, view);
    send_reply(wire);
    view->events = view->screen.changed_rows = 0;
}

static void send_snapshot(struct channel_host *channel)
{
    struct wire empty = begin_reply(channel, REPLY_SNAPSHOT), wire = empty;

    snapshot_save(channel->game, &wire);
    send_reply(wire.failed ? empty : wire);
}

static void note_arrival(struct channel_host *channel)
{
    if (channel->game->depth != channel->depth && channel->arrival_count < MOST_ARRIVALS) {
        channel->arrivals[channel->arrival_count].inputs = (uint16_t)channel->inputs;
        channel->arrivals[channel->arrival_count++].depth = (int16_t)channel->game->depth;
    }
    channel->depth = channel->game->depth;
}

static void send_ready(struct channel_host *channel)
{
    struct wire wire = begin_reply(channel, REPLY_READY);

    for (int i = 0; i < channel->arrival_count; i++) {
        wire_number(&wire, channel->arrivals[i].inputs, 0, UINT16_MAX);
        wire_number(&wire, channel->arrivals[i].depth, 0, INT16_MAX);
    }
    send_reply(wire);
}

static void answer(struct channel_host *channel)
{
    struct view *view = &channel->host.view;

    if (channel->request == REQUEST_SHOW) {
        view->events = EVENT_MESSAGE;
        view->screen.changed_rows = SCREEN_ALL_ROWS;
    }
    if (channel->request == REQUEST_SHOW || channel->request == REQUEST_INPUT)
        send_frame(channel);
    else if (channel->request == REQUEST_SNAPSHOT)
        send_snapshot(channel);
    else
        send_ready(channel);
    channel->inputs = channel->arrival_count = 0;
}

static bool next_input(struct game_host *host, struct input *input)
{
    struct channel_host *channel = CONTAINER_OF(host, struct channel_host, host);

    note_arrival(channel);
    while (channel->body.used == channel->body.size) {
        answer(channel);
        if (!receive_request(channel))
            return false;
        if (channel->request == REQUEST_START || channel->request == REQUEST_RESTORE)
            return false;
    }
    channel->inputs++;
    input_transfer(&channel->body, input);
    return !channel->body.failed;
}

static void show_flight(struct game_host *host)
{
    struct channel_host *channel = CONTAINER_OF(host, struct channel_host, host);

    if (channel->request == REQUEST_INPUT)
        send_frame(channel);
}

static bool start_game(struct channel_host *channel)
{
    struct origin origin;

    origin_transfer(&channel->body, &origin);
    game_init(channel->game, &origin);
    return wire_finished(&channel->body);
}

static bool restore_game(struct channel_host *channel)
{
    struct wire *body = &channel->body;
    size_t start = body->used;

    body->used = body->size;
    return snapshot_load(channel->game, body->in + start, body->size - start);
}

static void send_unknown_rules(struct channel_host *channel)
{
    struct wire wire = begin_reply(channel, REPLY_UNKNOWN_RULES);

    wire_number(&wire, channel->game->rules, 1, INT_MAX);
    send_reply(wire);
}

static bool set_up(struct channel_host *channel)
{
    bool loaded;

    if (!receive_request(channel))
        return false;
    if (channel->request != REQUEST_START && channel->request != REQUEST_RESTORE)
        return false;
    loaded = channel->request == REQUEST_START ? start_game(channel) : restore_game(channel);
    if (!game_implements_rules(channel->game->rules)) {
        send_unknown_rules(channel);
        return false;
    }
    return loaded;
}

/* Not inlined, so that the outcome takes no stack while the game is played. */
static __attribute__((noinline)) void send_outcome(struct channel_host *channel)
{
    struct outcome outcome;
    struct wire wire;

    channel->host.view.screen.changed_rows = SCREEN_ALL_ROWS;
    send_frame(channel);
    ending_report(channel->game, &outcome);
    wire = begin_reply(channel, REPLY_OUTCOME);
    outcome_transfer(&wire, &outcome);
    send_reply(wire);
}

void channel_host_play(int pid)
{
    /* Left uninitialised, so that the pages which a game never needs are never touched. */
    uint8_t buffer[CHANNEL_MAX_SIZE];
    struct game game;
    struct channel_host channel = {
        .host = {.next_input = next_input, .show_flight = show_flight}, .game = &game, .buffer = buffer};
    struct wire hello = begin_reply(&channel, REPLY_HELLO);

    wire_number(&hello, CHANNEL_VERSION, 0, INT_MAX);
    wire_number(&hello, pid, 1, INT_MAX);
    send_reply(hello);
    if (!set_up(&channel))
        return;
    if (game_run(&game, &channel.host))
        send_outcome(&channel);
}
