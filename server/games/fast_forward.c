#include "server/games/fast_forward.h"

#include "protocol/channel/record.h"
#include "protocol/common.h"

/* Small enough to be played well within one deadline. */
enum { BATCH_SIZE = 4096 };

void fast_forward_cancel(struct fast_forward *forward)
{
    input_fetch_cancel(forward->fetch);
    forward->fetch = NULL;
    process_stop(forward->process);
    forward->process = NULL;
}

static void conclude(struct fast_forward *forward, enum fast_forward_end end, struct wire *outcome)
{
    fast_forward_cancel(forward);
    forward->done(forward, end, outcome);
}

static bool has_another_input(struct wire wire)
{
    input_transfer(&wire, &(struct input){0});
    return !wire.failed;
}

/* Moves `sending` past the next input, if that may be sent. */
static bool add_to_batch(struct fast_forward *forward, struct wire *batch)
{
    struct input input = {0};

    if (!input_window_holds(forward->recording, forward->sending.bytes))
        return false;
    input_transfer(batch, &input);
    if (batch->failed)
        return false;
    if (forward->stops_short && (forward->sending.inputs == forward->stop_after || !has_another_input(*batch)))
        return false;
    forward->sending = (struct mark){forward->sending.inputs + 1, forward->reached.bytes + batch->used};
    return true;
}

static void send_batch(struct fast_forward *forward)
{
    struct wire batch = input_window_at(forward->recording, forward->reached.bytes);
    struct mark *end = &forward->sending;

    while (add_to_batch(forward, &batch))
        if (batch.used >= BATCH_SIZE || (end->bytes >= forward->careful_from && end->bytes <= forward->careful_to))
            break;
    if (end->inputs > forward->reached.inputs) {
        process_request(forward->process, REQUEST_REPLAY, batch.in, end->bytes - forward->reached.bytes);
    } else if (batch.size == 0 || forward->stops_short) {
        forward->done(forward, FORWARD_READY, NULL);
    } else { /* An input that cannot be read is as good as one that crashes. */
        end->inputs++;
        conclude(forward, FORWARD_CRASHED, NULL);
    }
}

static void report_levels(struct fast_forward *forward, struct wire *body)
{
    while (forward->level && body->used < body->size && !body->failed) {
        int64_t inputs = wire_number(body, 0, 0, forward->sending.inputs - forward->reached.inputs);

        forward->level(forward, forward->reached.inputs + (uint32_t)inputs, (int)wire_number(body, 0, 0, INT16_MAX));
    }
}

static void go_on(struct fast_forward *forward);

static void on_fetched(void *owner, enum fetch_result result)
{
    struct fast_forward *forward = owner;

    forward->fetch = NULL;
    if (result == FETCH_DONE)
        go_on(forward);
    else if (result == FETCH_FAILED)
        conclude(forward, FORWARD_UNSTARTED, NULL);
    else
        conclude(forward, result == FETCH_GONE ? FORWARD_GONE : FORWARD_UNREADABLE, NULL);
}

static void go_on(struct fast_forward *forward)
{
    if (!input_window_holds(forward->recording, forward->reached.bytes)) {
        forward->fetch =
            input_fetch_start(forward->reader, forward->recording, forward->reached.bytes, on_fetched, forward);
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
        process_settle(forward->process);
        forward->snapshotting = false;
        if (body->size > 0)
            forward->snapshot(forward, body->in, body->size);
        send_batch(forward);
    } else if (type == REPLY_OUTCOME) {
        conclude(forward, FORWARD_FINISHED, body);
    } else if (type == REPLY_UNKNOWN_RULES && !forward->set_up && forward->recording->snapshot.size == 0) {
        /* From a snapshot it may only be damage, and counts as a crash, so that the origin is tried. */
        conclude(forward, FORWARD_UNKNOWN_RULES, NULL);
    } else if (type == REPLY_READY) {
        process_settle(forward->process);
        report_levels(forward, body);
        forward->set_up = true;
        forward->reached = forward->sending;
        if (forward->advanced)
            forward->advanced(forward);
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
