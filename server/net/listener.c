#include "server/net/listener.h"

#include "protocol/locations.h"
#include "protocol/text.h"
#include "server/base/endpoint.h"
#include "server/base/file_names.h"
#include "server/base/log.h"
#include "server/base/memory.h"
#include "server/base/runtime.h"
#include "server/base/worker.h"
#include "server/net/client.h"
#include "server/net/linger.h"
#include "server/net/proxied.h"
#include "server/net/startup_message.h"
#include "server/net/tls.h"
#include <errno.h>
#include <event2/event.h>
#include <fcntl.h>
#include <libgen.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

static const struct route play_route = {.name = SOCKET_IN_DATA, .speaks = SPEAKS_CELLS},
                          control_route = {.name = CONTROL_SOCKET, .speaks = SPEAKS_CONTROL};

enum { ACCEPTS_AT_ONCE = 16 };

struct listener {
    struct listeners *set;
    const struct route *route;
    struct event *event;
    char host[INET6_ADDRSTRLEN]; /* Empty for a local socket. */
    int port;
    bool loopback, twin; /* A twin is the IPv6 half of a default, and needs no line of its own. */
    STAILQ_ENTRY(listener) link;
};

struct listeners {
    struct runtime *runtime;
    const struct listener_events *events;
    void *owner;
    STAILQ_HEAD(, listener) all;
    struct tls *tls;           /* NULL if no route needs it. */
    struct worker *handshakes; /* Likewise. */
    struct proxied_set *proxied;
    struct linger_set *linger;
    int spare; /* Closed when descriptors run out, so that a client can be accepted and told why. */
};

static void hand_over(void *argument, struct client *client)
{
    struct listeners *listeners = argument;

    client->tls = client->route->tls ? tls_context(listeners->tls, client->route) : NULL;
    client->private = client->route->tls || client->peer.local;
    listeners->events->accepted(listeners->owner, client);
}

static void refuse(void *argument, const struct client *client, const char *reason)
{
    struct listeners *listeners = argument;

    listeners->events->refused(listeners->owner, client, reason);
    listeners_hang_up(listeners, client->socket);
}

struct listeners *listeners_new(struct runtime *runtime, const struct listener_events *events, void *owner)
{
    static const struct proxied_events proxied_events = {hand_over, refuse};
    struct listeners *listeners = allocate(sizeof *listeners);

    listeners->runtime = runtime;
    listeners->events = events;
    listeners->owner = owner;
    listeners->spare = open("/dev/null", O_RDONLY | O_CLOEXEC);
    listeners->proxied = proxied_set_new(runtime, &proxied_events, listeners);
    listeners->linger = linger_new(runtime);
    STAILQ_INIT(&listeners->all);
    return listeners;
}

void listeners_stop(struct listeners *listeners)
{
    if (!listeners)
        return;
    for (struct listener *listener = STAILQ_FIRST(&listeners->all), *next; listener; listener = next) {
        int socket = event_get_fd(listener->event);

        next = STAILQ_NEXT(listener, link);
        event_free(listener->event);
        close(socket);
        free(listener);
    }
    STAILQ_INIT(&listeners->all);
    proxied_set_free(listeners->proxied);
    listeners->proxied = NULL;
    linger_hurry(listeners->linger);
}

bool listeners_are_idle(const struct listeners *listeners)
{
    return !listeners || linger_is_empty(listeners->linger);
}

void listeners_free(struct listeners *listeners)
{
    if (!listeners)
        return;
    listeners_stop(listeners);
    linger_free(listeners->linger);
    worker_free(listeners->handshakes);
    tls_free(listeners->tls);
    close(listeners->spare);
    free(listeners);
}

struct worker *listeners_handshake_worker(const struct listeners *listeners)
{
    return listeners->handshakes;
}

void listeners_hang_up(struct listeners *listeners, int socket)
{
    linger_close(listeners->linger, socket);
}

/* Sockets that only linger make way first, and the client is then accepted when the loop comes round. */
static void refuse_one(const struct listener *listener, int listening)
{
    struct listeners *set = listener->set;
    struct client client = {.route = listener->route, .listeners = set};

    if (!linger_is_empty(set->linger)) {
        linger_clear(set->linger);
        return;
    }
    close(set->spare);
    client.socket = accept4(listening, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (client.socket >= 0)
        refuse(set, &client, "The server is full. Please try again later.");
    linger_clear(set->linger);
    set->spare = open("/dev/null", O_RDONLY | O_CLOEXEC);
}

static void on_connection(evutil_socket_t listening, short what, void *argument)
{
    const struct listener *listener = argument;
    struct listeners *set = listener->set;

    (void)what;
    for (int i = 0; i < ACCEPTS_AT_ONCE; i++) {
        struct sockaddr_storage from = {0};
        struct client client = {.route = listener->route, .listeners = set};

        client.socket =
            accept4(listening, (struct sockaddr *)&from, &(socklen_t){sizeof from}, SOCK_NONBLOCK | SOCK_CLOEXEC);
        if (client.socket < 0) {
            if (errno == EMFILE || errno == ENFILE)
                refuse_one(listener, listening);
            return;
        }
        client.peer = peer_of_socket(client.socket, (struct sockaddr *)&from);
        if (range_list_contains(set->runtime->settings.proxies, &client.peer))
            proxied_add(set->proxied, &client);
        else
            hand_over(set, &client);
    }
}

/* Accepted sockets inherit these. */
static void tune(int socket, int family)
{
    static const struct {
        int level, name, value;
    } options[] = {
        {SOL_SOCKET, SO_REUSEADDR, 1},
        {SOL_SOCKET, SO_KEEPALIVE, 1},
        /* Or a byte of telnet's Synch would be taken out of the stream, and the next key read as a command. */
        {SOL_SOCKET, SO_OOBINLINE, 1},
        {IPPROTO_TCP, TCP_KEEPIDLE, 120},
        {IPPROTO_TCP, TCP_NODELAY, 1},
        /* Without it, the kernel would queue minutes of frames for a slow viewer. */
        {IPPROTO_TCP, TCP_NOTSENT_LOWAT, 4096},
    };

    for (int i = 0; family != AF_UNIX && i < COUNT_OF(options); i++)
        setsockopt(socket, options[i].level, options[i].name, &options[i].value, sizeof(int));
    if (family == AF_INET6)
        setsockopt(socket, IPPROTO_IPV6, IPV6_V6ONLY, &(int){1}, sizeof(int));
}

/* NULL on failure, with errno set. */
static struct listener *listen_at(struct listeners *listeners, const struct route *route,
                                  const struct sockaddr *address, socklen_t size)
{
    int listening = socket(address->sa_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0), fault;
    struct sockaddr_storage bound;
    char port[NI_MAXSERV] = "";
    struct listener *listener;

    if (listening < 0)
        return NULL;
    tune(listening, address->sa_family);
    if (bind(listening, address, size) != 0 || listen(listening, SOMAXCONN) != 0) {
        fault = errno;
        close(listening);
        errno = fault;
        return NULL;
    }
    listener = allocate(sizeof *listener);
    *listener = (struct listener){.set = listeners, .route = route};
    if (address->sa_family != AF_UNIX && getsockname(listening, (struct sockaddr *)&bound, &size) == 0)
        getnameinfo((struct sockaddr *)&bound, size, listener->host, sizeof listener->host, port, sizeof port,
                    NI_NUMERICHOST | NI_NUMERICSERV);
    listener->port = (int)strtol(port, NULL, 10);
    listener->loopback =
        !listener->host[0] || strncmp(listener->host, "127.", 4) == 0 || strcmp(listener->host, "::1") == 0;
    listener->event =
        require(event_new(listeners->runtime->loop, listening, EV_READ | EV_PERSIST, on_connection, listener));
    event_add(listener->event, NULL);
    STAILQ_INSERT_TAIL(&listeners->all, listener, link);
    return listener;
}

static bool listen_on(struct listeners *listeners, const struct route *route, const char *host, const char *port,
                      bool twin)
{
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV}, *found;
    int status = getaddrinfo(host, port, &hints, &found), fault;
    struct listener *listener;

    if (status != 0)
        return log_failure("--%s: cannot find the address %s: %s", route->name, host, gai_strerror(status));
    listener = listen_at(listeners, route, found->ai_addr, found->ai_addrlen);
    fault = errno;
    freeaddrinfo(found);
    if (listener)
        listener->twin = twin;
    if (listener || (twin && (fault == EAFNOSUPPORT || fault == EADDRNOTAVAIL)))
        return true;
    return log_failure("cannot listen on %s port %s (--%s): %s", host, port, route->name, strerror(fault));
}

static bool listen_as_named(struct listeners *listeners)
{
    for (int route = 0; route < ROUTE_COUNT; route++) {
        const char *list = listeners->runtime->settings.listen[route];
        struct endpoint endpoint;

        while (endpoint_next(&list, &endpoint))
            if (!listen_on(listeners, &routes[route], endpoint.host, endpoint.port, false))
                return false;
    }
    return true;
}

static bool listen_as_usual(struct listeners *listeners)
{
    for (const struct route *route = routes; route < routes + ROUTE_COUNT; route++) {
        bool public = listeners->runtime->settings.public && route->speaks != SPEAKS_METRICS;
        char port[8];

        snprintf(port, sizeof port, "%d", route->port);
        if (!listen_on(listeners, route, public ? "0.0.0.0" : "127.0.0.1", port, false) ||
            !listen_on(listeners, route, public ? "::" : "::1", port, true))
            return false;
    }
    return true;
}

static bool listen_locally(struct listeners *listeners, const struct route *route, const char *path, mode_t mode)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    char folder[sizeof address.sun_path];
    struct stat stale;
    mode_t mask;
    bool listening;

    if (strlen(path) >= sizeof address.sun_path)
        return log_failure("the socket path %s is too long", path);
    text_copy(address.sun_path, sizeof address.sun_path, path);
    if (lstat(path, &stale) == 0 && S_ISSOCK(stale.st_mode))
        unlink(path);
    mask = umask(0);
    text_copy(folder, sizeof folder, path);
    mkdir(dirname(folder), 0755);
    umask(~mode & 0777);
    listening = listen_at(listeners, route, (struct sockaddr *)&address, sizeof address) != NULL;
    umask(mask);
    return listening ? true
                     : log_failure("cannot make the socket \"%s\" (data folder %s): %s", path,
                                   listeners->runtime->settings.data, strerror(errno));
}

bool listeners_renew_certificate(struct listeners *listeners, const struct settings *settings)
{
    bool needed = false;
    struct tls *fresh;

    for (struct listener *listener = STAILQ_FIRST(&listeners->all); listener; listener = STAILQ_NEXT(listener, link))
        needed |= listener->route->tls;
    if (!needed)
        return true;
    fresh = tls_open(settings);
    if (!fresh)
        return false;
    tls_free(listeners->tls);
    listeners->tls = fresh;
    return true;
}

/* This writes to the disk from the loop, but only about once in two years. */
void listeners_tick(struct listeners *listeners)
{
    if (listeners->tls && tls_take_renewal(listeners->tls))
        listeners_renew_certificate(listeners, &listeners->runtime->settings);
}

bool listeners_open(struct listeners *listeners)
{
    const struct settings *settings = &listeners->runtime->settings;

    if (!listen_as_named(listeners))
        return false;
    if (STAILQ_EMPTY(&listeners->all) && !listen_as_usual(listeners))
        return false;
    if (!listeners_renew_certificate(listeners, settings))
        return false;
    if (listeners->tls) {
        listeners->handshakes = worker_new(listeners->runtime->loop, 1);
        if (!listeners->handshakes)
            return false;
    }
    if (!listen_locally(listeners, &control_route, control_route.name, 0600))
        return false;
    return listen_locally(listeners, &play_route, settings->local_socket[0] ? settings->local_socket : play_route.name,
                          0666);
}

bool listeners_are_public(const struct listeners *listeners)
{
    for (const struct listener *listener = STAILQ_FIRST(&listeners->all); listener;
         listener = STAILQ_NEXT(listener, link))
        if (!listener->loopback)
            return true;
    return false;
}

int listeners_port(const struct listeners *listeners, enum route_id route)
{
    for (const struct listener *listener = STAILQ_FIRST(&listeners->all); listener;
         listener = STAILQ_NEXT(listener, link))
        if (listener->route == &routes[route])
            return listener->port;
    return 0;
}

void listeners_describe(const struct listeners *listeners, FILE *out)
{
    const struct settings *settings = &listeners->runtime->settings;

    fputs("To play:\n", out);
    startup_message_print_local(out, settings);
    for (const struct listener *listener = STAILQ_FIRST(&listeners->all); listener;
         listener = STAILQ_NEXT(listener, link))
        if (listener->host[0] && !listener->twin)
            startup_message_print_route(out, listener->route,
                                        settings->hostname[0] && !listener->loopback ? settings->hostname
                                                                                     : listener->host,
                                        listener->port, listener->loopback);
    startup_message_print_notes(out, listeners->tls, listeners_are_public(listeners));
    fflush(out);
}
