#include "server/games/replay.h"

#include "protocol/channel/record.h"
#include "protocol/common.h"

/* Small enough to be played well within one deadline. */
enum { BATCH_SIZE = 4096 };

void replay_cancel(struct replay *replay)
{
    process_stop(replay->process);
    replay->process = NULL;
}

static void conclude(struct replay *replay, enum replay_end end, struct wire *outcome)
{
    replay_cancel(replay);
    replay->done(replay, end, outcome);
}

static void send_batch(struct replay *replay)
{
    const struct recording *recording = replay->recording;
    size_t offset = replay->reached.bytes - recording->start.bytes;
    struct wire wire = wire_reader(recording->inputs.bytes + offset, recording->inputs.size - offset);
    struct mark *end = &replay->sending;
    struct input input;

    do {
        input_transfer(&wire, &input);
        if (!wire.failed)
            *end = (struct mark){end->inputs + 1, replay->reached.bytes + wire.used};
    } while (!wire.failed && wire.used < MIN(wire.size, BATCH_SIZE) &&
             (end->bytes < replay->careful_from || end->bytes > replay->careful_to));
    if (end->inputs == replay->reached.inputs) { /* An input that cannot be read is as good as one that crashes. */
        end->inputs++;
        conclude(replay, REPLAY_CRASHED, NULL);
    } else {
        process_request(replay->process, REQUEST_REPLAY, wire.in, end->bytes - replay->reached.bytes);
    }
}

static void report_levels(struct replay *replay, struct wire *body)
{
    while (replay->level && body->used < body->size && !body->failed) {
        int64_t inputs = wire_number(body, 0, 0, replay->sending.inputs - replay->reached.inputs);

        replay->level(replay, replay->reached.inputs + (uint32_t)inputs, (int)wire_number(body, 0, 0, INT16_MAX));
    }
}

static void go_on(struct replay *replay)
{
    if (replay->reached.bytes - replay->recording->start.bytes >= replay->recording->inputs.size)
        replay->done(replay, REPLAY_READY, NULL);
    else if ((replay->snapshotting = replay->snapshot && replay->reached.inputs >= replay->snapshot_due))
        process_request(replay->process, REQUEST_SNAPSHOT, NULL, 0);
    else
        send_batch(replay);
}

static enum verdict on_reply(void *owner, enum reply type, struct wire *body)
{
    struct replay *replay = owner;

    if (replay->snapshotting != (type == REPLY_SNAPSHOT))
        return REPLY_GARBAGE;
    if (type == REPLY_SNAPSHOT) {
        replay->snapshotting = false;
        if (body->size > 0)
            replay->snapshot(replay, body->in, body->size);
        send_batch(replay);
    } else if (type == REPLY_OUTCOME) {
        conclude(replay, REPLAY_FINISHED, body);
    } else if (type == REPLY_READY) {
        process_settle(replay->process);
        report_levels(replay, body);
        replay->set_up = true;
        replay->reached = replay->sending;
        go_on(replay);
    } else if (type != REPLY_FRAME && type != REPLY_OPTIONS) { /* Those two lead up to an outcome. */
        return REPLY_GARBAGE;
    }
    return REPLY_TAKEN;
}

static void on_lost(void *owner, const char *reason)
{
    struct replay *replay = owner;

    replay->process = NULL;
    conclude(replay, reason ? REPLAY_CRASHED : REPLAY_UNSTARTED, NULL);
}

bool replay_start(struct replay *replay, struct server *server)
{
    static const struct process_events events = {on_reply, on_lost};
    const struct recording *recording = replay->recording;
    const struct blob *first = recording->snapshot.size > 0 ? &recording->snapshot : &recording->origin;

    replay->reached = replay->sending = recording->start;
    replay->set_up = replay->snapshotting = false;
    if (!(replay->process = process_start(server, &events, replay)))
        return false;
    process_request(replay->process, first == &recording->origin ? REQUEST_START : REQUEST_RESTORE, first->bytes,
                    MIN(first->size, CHANNEL_MAX_SIZE - 1));
    return true;
}
