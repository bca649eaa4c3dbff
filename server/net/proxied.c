#include "server/net/proxied.h"

#include "server/base/clock.h"
#include "server/base/memory.h"
#include "server/base/route.h"
#include "server/base/runtime.h"
#include "server/net/proxy_header.h"
#include <errno.h>
#include <event2/event.h>
#include <stdlib.h>
#include <sys/queue.h>
#include <unistd.h>

enum { HEADER_TIMEOUT_MS = 5000 };

struct proxied {
    struct proxied_set *set;
    struct client client;
    struct event *event;
    int64_t deadline;
    ssize_t seen; /* Bytes so far. They stay in the socket. */
    LIST_ENTRY(proxied) link;
};

struct proxied_set {
    struct runtime *runtime;
    const struct proxied_events *events;
    void *owner;
    LIST_HEAD(, proxied) all;
};

struct proxied_set *proxied_set_new(struct runtime *runtime, const struct proxied_events *events, void *owner)
{
    struct proxied_set *set = allocate(sizeof *set);

    *set = (struct proxied_set){.runtime = runtime, .events = events, .owner = owner};
    return set;
}

static void forget(struct proxied *proxied)
{
    LIST_REMOVE(proxied, link);
    event_free(proxied->event);
    free(proxied);
}

void proxied_set_free(struct proxied_set *set)
{
    if (!set)
        return;
    for (struct proxied *proxied = LIST_FIRST(&set->all), *next; proxied; proxied = next) {
        int socket = proxied->client.socket;

        next = LIST_NEXT(proxied, link);
        forget(proxied);
        close(socket);
    }
    free(set);
}

/*
 * Were the header optional, a client behind a proxy that sends none could write its own. But a web proxy passes on only
 * requests, and is believed already; and the metrics are the same for every address.
 */
static bool may_omit_header(const struct proxied *proxied)
{
    const struct client *client = &proxied->client;

    return client->route->speaks == SPEAKS_METRICS ||
           (client->route->speaks == SPEAKS_HTTP &&
            range_list_contains(proxied->set->runtime->settings.trusted_proxies, &client->peer));
}

/* The socket counts as readable only once it holds that many bytes, or has been closed. */
static void set_low_water(int socket, int bytes)
{
    setsockopt(socket, SOL_SOCKET, SO_RCVLOWAT, &bytes, sizeof bytes);
}

/* `result` is what the parser made of it. */
static void finish(struct proxied *proxied, int result)
{
    const struct proxied_set *set = proxied->set;
    struct client client = proxied->client;
    bool identified = result > 0 || (result == PROXY_HEADER_ABSENT && may_omit_header(proxied));

    forget(proxied);
    set_low_water(client.socket, 1);
    if (identified)
        set->events->identified(set->owner, &client);
    else if (result == PROXY_HEADER_MALFORMED)
        set->events->refused(set->owner, &client, "The PROXY header is malformed.");
    else
        set->events->refused(set->owner, &client, "Your address is in listen.proxies, so it must send a PROXY header.");
}

static void on_readable(evutil_socket_t socket, short what, void *argument)
{
    struct proxied *proxied = argument;
    uint8_t bytes[PROXY_HEADER_MAX_SIZE];
    ssize_t size = recv(socket, bytes, sizeof bytes, MSG_PEEK);
    bool more_may_come = size > proxied->seen || (size < 0 && errno == EAGAIN);
    int result = size > 0 ? proxy_header_parse(bytes, (size_t)size, &proxied->client.peer) : PROXY_HEADER_UNFINISHED;

    if (result == PROXY_HEADER_UNFINISHED && more_may_come && !(what & EV_TIMEOUT)) {
        proxied->seen = MAX(size, 0);
        set_low_water(socket, (int)proxied->seen + 1);
        clock_set_timer(proxied->event, MAX(proxied->deadline - clock_ms(), 0));
        return;
    }
    if (result > 0)
        recv(socket, bytes, (size_t)result, 0);
    finish(proxied, result);
}

void proxied_add(struct proxied_set *set, const struct client *client)
{
    struct proxied *proxied = allocate(sizeof *proxied);

    *proxied = (struct proxied){.set = set, .client = *client, .deadline = clock_ms() + HEADER_TIMEOUT_MS};
    proxied->event = require(event_new(set->runtime->loop, client->socket, EV_READ, on_readable, proxied));
    clock_set_timer(proxied->event, HEADER_TIMEOUT_MS);
    LIST_INSERT_HEAD(&set->all, proxied, link);
}
