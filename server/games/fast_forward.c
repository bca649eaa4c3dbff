#include "server/games/fast_forward.h"

#include "protocol/channel/record.h"
#include "protocol/common.h"

/* Small enough to be played well within one deadline. */
enum { BATCH_SIZE = 4096 };

void fast_forward_cancel(struct fast_forward *fast_forward)
{
    process_stop(fast_forward->process);
    fast_forward->process = NULL;
}

static void conclude(struct fast_forward *fast_forward, enum fast_forward_end end, struct wire *outcome)
{
    fast_forward_cancel(fast_forward);
    fast_forward->done(fast_forward, end, outcome);
}

static void send_batch(struct fast_forward *fast_forward)
{
    const struct recording *recording = fast_forward->recording;
    size_t offset = fast_forward->reached.bytes - recording->start.bytes;
    struct wire wire = wire_reader(recording->inputs.bytes + offset, recording->inputs.size - offset);
    struct mark *end = &fast_forward->sending;
    struct input input;

    do {
        input_transfer(&wire, &input);
        if (!wire.failed)
            *end = (struct mark){end->inputs + 1, fast_forward->reached.bytes + wire.used};
    } while (!wire.failed && wire.used < MIN(wire.size, BATCH_SIZE) &&
             (end->bytes < fast_forward->careful_from || end->bytes > fast_forward->careful_to));
    if (end->inputs ==
        fast_forward->reached.inputs) { /* An input that cannot be read is as good as one that crashes. */
        end->inputs++;
        conclude(fast_forward, FORWARD_CRASHED, NULL);
    } else {
        process_request(fast_forward->process, REQUEST_REPLAY, wire.in, end->bytes - fast_forward->reached.bytes);
    }
}

static void report_levels(struct fast_forward *fast_forward, struct wire *body)
{
    while (fast_forward->level && body->used < body->size && !body->failed) {
        int64_t inputs = wire_number(body, 0, 0, fast_forward->sending.inputs - fast_forward->reached.inputs);

        fast_forward->level(fast_forward, fast_forward->reached.inputs + (uint32_t)inputs,
                            (int)wire_number(body, 0, 0, INT16_MAX));
    }
}

static void go_on(struct fast_forward *fast_forward)
{
    if (fast_forward->reached.bytes - fast_forward->recording->start.bytes >= fast_forward->recording->inputs.size)
        fast_forward->done(fast_forward, FORWARD_READY, NULL);
    else if ((fast_forward->snapshotting =
                  fast_forward->snapshot && fast_forward->reached.inputs >= fast_forward->snapshot_due))
        process_request(fast_forward->process, REQUEST_SNAPSHOT, NULL, 0);
    else
        send_batch(fast_forward);
}

static enum reply_result on_reply(void *owner, enum reply type, struct wire *body)
{
    struct fast_forward *fast_forward = owner;

    if (fast_forward->snapshotting != (type == REPLY_SNAPSHOT))
        return REPLY_GARBAGE;
    if (type == REPLY_SNAPSHOT) {
        fast_forward->snapshotting = false;
        if (body->size > 0)
            fast_forward->snapshot(fast_forward, body->in, body->size);
        send_batch(fast_forward);
    } else if (type == REPLY_OUTCOME) {
        conclude(fast_forward, FORWARD_FINISHED, body);
    } else if (type == REPLY_READY) {
        process_settle(fast_forward->process);
        report_levels(fast_forward, body);
        fast_forward->set_up = true;
        fast_forward->reached = fast_forward->sending;
        go_on(fast_forward);
    } else if (type != REPLY_FRAME && type != REPLY_OPTIONS) { /* Those two lead up to an outcome. */
        return REPLY_GARBAGE;
    }
    return REPLY_TAKEN;
}

static void on_lost(void *owner, const char *reason)
{
    struct fast_forward *fast_forward = owner;

    fast_forward->process = NULL;
    conclude(fast_forward, reason ? FORWARD_CRASHED : FORWARD_UNSTARTED, NULL);
}

bool fast_forward_start(struct fast_forward *fast_forward, struct server *server)
{
    static const struct process_events events = {on_reply, on_lost};
    const struct recording *recording = fast_forward->recording;
    const struct blob *first = recording->snapshot.size > 0 ? &recording->snapshot : &recording->origin;

    fast_forward->reached = fast_forward->sending = recording->start;
    fast_forward->set_up = fast_forward->snapshotting = false;
    if (!(fast_forward->process = process_start(server, &events, fast_forward)))
        return false;
    process_request(fast_forward->process, first == &recording->origin ? REQUEST_START : REQUEST_RESTORE, first->bytes,
                    MIN(first->size, CHANNEL_MAX_SIZE - 1));
    return true;
}
