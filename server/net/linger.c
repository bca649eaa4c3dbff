#include "server/net/linger.h"

#include "server/base/clock.h"
#include "server/base/memory.h"
#include "server/base/runtime.h"
#include <errno.h>
#include <event2/event.h>
#include <stdlib.h>
#include <sys/queue.h>
#include <sys/socket.h>
#include <unistd.h>

enum { LINGER_MS = 2000, HURRIED_MS = 300, MOST_SOCKETS = 64, MOST_DISCARDED = 256 * 1024 };

struct lingering {
    struct linger_set *linger;
    struct event *event;
    int64_t deadline;
    ssize_t discarded;
    TAILQ_ENTRY(lingering) link;
};

struct linger_set {
    struct runtime *runtime;
    TAILQ_HEAD(, lingering) all; /* Oldest first. */
    int count;
    bool hurried;
};

struct linger_set *linger_new(struct runtime *runtime)
{
    struct linger_set *linger = allocate(sizeof *linger);

    linger->runtime = runtime;
    TAILQ_INIT(&linger->all);
    return linger;
}

void linger_free(struct linger_set *linger)
{
    linger_clear(linger);
    free(linger);
}

/* Returns how many bytes, or -1 once the client has closed. */
static ssize_t discard_input(int socket)
{
    char bytes[16 * 1024];
    ssize_t count = recv(socket, bytes, sizeof bytes, 0);

    if (count > 0)
        return count;
    return count < 0 && errno == EAGAIN ? 0 : -1;
}

static void finish(struct lingering *lingering)
{
    int socket = event_get_fd(lingering->event);

    TAILQ_REMOVE(&lingering->linger->all, lingering, link);
    lingering->linger->count--;
    event_free(lingering->event);
    close(socket);
    free(lingering);
}

static void on_input(evutil_socket_t socket, short what, void *argument)
{
    struct lingering *lingering = argument;
    ssize_t count = discard_input(socket);
    int64_t left_ms = lingering->deadline - clock_ms();

    lingering->discarded += count;
    if (count < 0 || what & EV_TIMEOUT || left_ms <= 0 || lingering->discarded > MOST_DISCARDED)
        finish(lingering);
    else
        clock_set_timer(lingering->event, left_ms);
}

void linger_close(struct linger_set *linger, int socket)
{
    int wait_ms = linger->hurried ? HURRIED_MS : LINGER_MS;
    struct lingering *lingering;

    shutdown(socket, SHUT_WR);
    if (discard_input(socket) < 0) {
        close(socket);
        return;
    }
    lingering = allocate(sizeof *lingering);
    *lingering = (struct lingering){.linger = linger, .deadline = clock_ms() + wait_ms};
    lingering->event = require(event_new(linger->runtime->loop, socket, EV_READ, on_input, lingering));
    clock_set_timer(lingering->event, wait_ms);
    TAILQ_INSERT_TAIL(&linger->all, lingering, link);
    linger->count++;
    if (linger->count > MOST_SOCKETS && !linger->hurried)
        finish(TAILQ_FIRST(&linger->all));
}

void linger_clear(struct linger_set *linger)
{
    for (struct lingering *lingering = TAILQ_FIRST(&linger->all), *next; lingering; lingering = next) {
        next = TAILQ_NEXT(lingering, link);
        finish(lingering);
    }
}

bool linger_is_empty(const struct linger_set *linger)
{
    return linger->count == 0;
}

void linger_hurry(struct linger_set *linger)
{
    linger_clear(linger);
    linger->hurried = true;
}
