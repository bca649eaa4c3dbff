#include "server/games/fast_forward.h"

#include "protocol/channel/record.h"
#include "protocol/common.h"

/* Small enough to be played well within one deadline. */
enum { BATCH_SIZE = 4096 };

void fast_forward_cancel(struct fast_forward *forward)
{
    process_stop(forward->process);
    forward->process = NULL;
}

static void conclude(struct fast_forward *forward, enum fast_forward_end end, struct wire *outcome)
{
    fast_forward_cancel(forward);
    forward->done(forward, end, outcome);
}

static void send_batch(struct fast_forward *forward)
{
    const struct recording *recording = forward->recording;
    size_t offset = forward->reached.bytes - recording->start.bytes;
    struct wire wire = wire_reader(recording->inputs.bytes + offset, recording->inputs.size - offset);
    struct mark *end = &forward->sending;
    struct input input;

    do {
        input_transfer(&wire, &input);
        if (!wire.failed)
            *end = (struct mark){end->inputs + 1, forward->reached.bytes + wire.used};
    } while (!wire.failed && wire.used < MIN(wire.size, BATCH_SIZE) &&
             (end->bytes < forward->careful_from || end->bytes > forward->careful_to));
    if (end->inputs == forward->reached.inputs) { /* An input that cannot be read is as good as one that crashes. */
        end->inputs++;
        conclude(forward, FORWARD_CRASHED, NULL);
    } else {
        process_request(forward->process, REQUEST_REPLAY, wire.in, end->bytes - forward->reached.bytes);
    }
}

static void report_levels(struct fast_forward *forward, struct wire *body)
{
    while (forward->level && body->used < body->size && !body->failed) {
        int64_t inputs = wire_number(body, 0, 0, forward->sending.inputs - forward->reached.inputs);

        forward->level(forward, forward->reached.inputs + (uint32_t)inputs, (int)wire_number(body, 0, 0, INT16_MAX));
    }
}

static void go_on(struct fast_forward *forward)
{
    if (forward->reached.bytes - forward->recording->start.bytes >= forward->recording->inputs.size) {
        forward->done(forward, FORWARD_READY, NULL);
    } else if (forward->snapshot && forward->reached.inputs >= forward->snapshot_due) {
        forward->snapshotting = true;
        process_request(forward->process, REQUEST_SNAPSHOT, NULL, 0);
    } else {
        send_batch(forward);
    }
}

static enum reply_result on_reply(void *owner, enum reply type, struct wire *body)
{
    struct fast_forward *forward = owner;

    if (forward->snapshotting != (type == REPLY_SNAPSHOT))
        return REPLY_GARBAGE;
    if (type == REPLY_SNAPSHOT) {
        forward->snapshotting = false;
        if (body->size > 0)
            forward->snapshot(forward, body->in, body->size);
        send_batch(forward);
    } else if (type == REPLY_OUTCOME) {
        conclude(forward, FORWARD_FINISHED, body);
    } else if (type == REPLY_READY) {
        process_settle(forward->process);
        report_levels(forward, body);
        forward->set_up = true;
        forward->reached = forward->sending;
        go_on(forward);
    } else if (type != REPLY_FRAME && type != REPLY_OPTIONS) { /* Those two lead up to an outcome. */
        return REPLY_GARBAGE;
    }
    return REPLY_TAKEN;
}

static void on_lost(void *owner, const char *reason)
{
    struct fast_forward *forward = owner;

    forward->process = NULL;
    conclude(forward, reason ? FORWARD_CRASHED : FORWARD_UNSTARTED, NULL);
}

bool fast_forward_start(struct fast_forward *forward, struct processes *processes)
{
    static const struct process_events events = {on_reply, on_lost};
    const struct recording *recording = forward->recording;
    const struct blob *first = recording->snapshot.size > 0 ? &recording->snapshot : &recording->origin;

    forward->reached = forward->sending = recording->start;
    forward->set_up = forward->snapshotting = false;
    forward->process = process_start(processes, forward->payer, &events, forward);
    if (!forward->process)
        return false;
    process_request(forward->process, first == &recording->origin ? REQUEST_START : REQUEST_RESTORE, first->bytes,
                    MIN(first->size, CHANNEL_MAX_SIZE - 1));
    return true;
}
