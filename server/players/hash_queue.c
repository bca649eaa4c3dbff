#include "server/players/hash_queue.h"

#include "server/base/clock.h"
#include "server/base/memory.h"
#include "server/net/address.h"
#include <event2/event.h>
#include <stdlib.h>

enum { THREADS = 2, LOOK_AGAIN_MS = 100 };

struct turn {
    struct job on_thread;
    struct hash_queue *queue;
    struct job *job;
    struct address *address;
    const bool *cancelled;
    TAILQ_ENTRY(turn) link;
};

struct hash_queue {
    struct worker *worker;
    struct event *timer;
    TAILQ_HEAD(, turn) waiting, running; /* A connection has at most one, which bounds them. */
};

static bool may_run(const struct hash_queue *queue, const struct turn *turn)
{
    const struct turn *other;

    TAILQ_FOREACH (other, &queue->running, link)
        if (other->address == turn->address)
            return false;
    return !*turn->cancelled && address_wait_ms(turn->address, ALLOW_HASH) == 0 &&
           address_wait_ms(turn->address, ALLOW_GUESS) == 0;
}

/* The first from whichever address has had the fewest hashes lately. */
static struct turn *choose(const struct hash_queue *queue)
{
    struct turn *best = NULL, *turn;

    TAILQ_FOREACH (turn, &queue->waiting, link)
        if ((!best || address_spent_less(turn->address, best->address, ALLOW_HASH)) && may_run(queue, turn))
            best = turn;
    return best;
}

static void finish(struct turn *turn)
{
    struct job *job = turn->job;

    free(turn);
    job->done(job);
}

static void drop_cancelled(struct hash_queue *queue)
{
    for (struct turn *turn = TAILQ_FIRST(&queue->waiting), *next; turn; turn = next) {
        next = TAILQ_NEXT(turn, link);
        if (*turn->cancelled) {
            TAILQ_REMOVE(&queue->waiting, turn, link);
            finish(turn);
        }
    }
}

static void start_next(evutil_socket_t unused, short what, void *argument)
{
    struct hash_queue *queue = argument;

    (void)unused, (void)what;
    while (worker_load(queue->worker) < THREADS) {
        struct turn *turn = choose(queue);

        if (!turn)
            break;
        TAILQ_REMOVE(&queue->waiting, turn, link);
        TAILQ_INSERT_TAIL(&queue->running, turn, link);
        address_spend(turn->address, ALLOW_HASH, 1);
        worker_submit(queue->worker, &turn->on_thread);
    }
    if (!TAILQ_EMPTY(&queue->waiting))
        clock_set_timer(queue->timer, LOOK_AGAIN_MS);
    drop_cancelled(queue);
}

static void run(struct job *on_thread, struct database *database)
{
    struct job *job = CONTAINER_OF(on_thread, struct turn, on_thread)->job;

    job->run(job, database);
}

static void on_run(struct job *on_thread)
{
    struct turn *turn = CONTAINER_OF(on_thread, struct turn, on_thread);

    TAILQ_REMOVE(&turn->queue->running, turn, link);
    event_active(turn->queue->timer, EV_TIMEOUT, 0);
    finish(turn);
}

void hash_queue_submit(struct hash_queue *queue, struct job *job, struct address *address, const bool *cancelled)
{
    struct turn *turn = allocate(sizeof *turn);

    *turn = (struct turn){{.run = run, .done = on_run}, queue, job, address, .cancelled = cancelled};
    TAILQ_INSERT_TAIL(&queue->waiting, turn, link);
    event_active(queue->timer, EV_TIMEOUT, 0);
}

struct hash_queue *hash_queue_new(struct event_base *loop)
{
    struct worker *worker = worker_new(loop, THREADS);
    struct hash_queue *queue;

    if (!worker)
        return NULL;
    queue = allocate(sizeof *queue);
    queue->worker = worker;
    queue->timer = require(evtimer_new(loop, start_next, queue));
    TAILQ_INIT(&queue->waiting);
    TAILQ_INIT(&queue->running);
    return queue;
}

void hash_queue_free(struct hash_queue *queue)
{
    if (!queue)
        return;
    worker_free(queue->worker);
    event_free(queue->timer);
    free(queue);
}
