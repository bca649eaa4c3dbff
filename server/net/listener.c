#include "server/net/listener.h"

#include "protocol/text.h"
#include "server/control/control.h"
#include "server/core/clock.h"
#include "server/core/endpoint.h"
#include "server/core/folder.h"
#include "server/core/log.h"
#include "server/links/cells_link.h"
#include "server/links/terminal_link.h"
#include "server/net/address.h"
#include "server/net/tls.h"
#include "server/server.h"
#include "server/session/session.h"
#include "server/web/web.h"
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

static const struct route play_route = {.name = "play", .speaks = SPEAKS_CELLS},
                          control_route = {.name = "control", .speaks = SPEAKS_CONTROL};

enum { ACCEPTS_AT_ONCE = 16 };

struct listener {
    struct listeners *owner;
    const struct route *route;
    struct event *event;
    char host[INET6_ADDRSTRLEN], port[8]; /* Empty for a local socket. */
    bool loopback, twin;                  /* A twin is the IPv6 half of a default, and needs no line of its own. */
    STAILQ_ENTRY(listener) link;
};

struct listeners {
    struct server *server;
    STAILQ_HEAD(, listener) all;
    SSL_CTX *tls;
    int spare; /* A descriptor to give up when there are no more, so as to turn a client away with a word. */
};

struct listeners *listeners_new(struct server *server)
{
    struct listeners *listeners = allocate(sizeof *listeners);

    listeners->server = server;
    listeners->spare = open("/dev/null", O_RDONLY | O_CLOEXEC);
    STAILQ_INIT(&listeners->all);
    return listeners;
}

void listeners_free(struct listeners *listeners)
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
    SSL_CTX_free(listeners->tls);
    close(listeners->spare);
    free(listeners);
}

/* A TLS client gets no reason: that would cost the very handshake that is being refused. */
static void turn_away(const struct listener *listener, int socket, const char *reason)
{
    const struct route *route = listener->route;

    listener->owner->server->tally.refusals++;
    if (route->speaks == SPEAKS_CELLS && !route->tls)
        cells_link_refuse(socket, reason);
    else if (route->speaks == SPEAKS_HTTP && !route->tls)
        web_refuse(socket, reason);
    else if (route->terminal && !route->tls)
        terminal_link_refuse(socket, route->terminal, reason);
    shutdown(socket, SHUT_WR); /* Or what the client has sent would make this a reset, which can cost it the reason. */
    close(socket);
}

static void admit(struct listener *listener, int socket, const struct sockaddr *peer)
{
    const struct route *route = listener->route;
    struct arrival arrival = {
        .server = listener->owner->server,
        .socket = socket,
        .tls = route->tls ? listener->owner->tls : NULL,
        .private = route->tls || peer->sa_family == AF_UNIX,
        .peer = peer_of_socket(socket, peer),
    };
    const char *refusal = NULL;

    arrival.server->tally.connections++;
    if (route->speaks == SPEAKS_CONTROL)
        control_accept(arrival.server, socket);
    else if (route->speaks == SPEAKS_HTTP || route->speaks == SPEAKS_METRICS)
        web_accept(&arrival, route->speaks == SPEAKS_METRICS);
    else
        arrival.address = address_connect(arrival.server->addresses, &arrival.peer, &refusal);
    if (refusal)
        turn_away(listener, socket, refusal);
    else if (route->speaks == SPEAKS_CELLS)
        cells_link_accept(&arrival);
    else if (route->terminal)
        terminal_link_accept(&arrival, route->terminal, route->speaks == SPEAKS_TELNET);
}

static void on_connection(evutil_socket_t listening, short what, void *argument)
{
    struct listener *listener = argument;

    (void)what;
    for (int i = 0; i < ACCEPTS_AT_ONCE; i++) {
        struct sockaddr_storage peer = {0};
        int socket =
            accept4(listening, (struct sockaddr *)&peer, &(socklen_t){sizeof peer}, SOCK_NONBLOCK | SOCK_CLOEXEC);

        if (socket >= 0) {
            admit(listener, socket, (struct sockaddr *)&peer);
            continue;
        }
        if (errno == EMFILE || errno == ENFILE) {
            close(listener->owner->spare);
            if ((socket = accept4(listening, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC)) >= 0)
                turn_away(listener, socket, "The server is full. Please try again later.");
            listener->owner->spare = open("/dev/null", O_RDONLY | O_CLOEXEC);
        }
        return;
    }
}

/* Accepted sockets inherit these. */
static void tune(int socket, int family)
{
    static const struct {
        int level, name, value;
    } options[] = {
        {SOL_SOCKET, SO_REUSEADDR, 1}, {SOL_SOCKET, SO_KEEPALIVE, 1},          {IPPROTO_TCP, TCP_KEEPIDLE, 120},
        {IPPROTO_TCP, TCP_NODELAY, 1}, {IPPROTO_TCP, TCP_NOTSENT_LOWAT, 4096}, /* Or the kernel would queue minutes of
                                                                                  frames for a slow viewer. */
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
    *listener = (struct listener){.owner = listeners, .route = route};
    if (address->sa_family != AF_UNIX && getsockname(listening, (struct sockaddr *)&bound, &size) == 0)
        getnameinfo((struct sockaddr *)&bound, size, listener->host, sizeof listener->host, listener->port,
                    sizeof listener->port, NI_NUMERICHOST | NI_NUMERICSERV);
    listener->loopback =
        !listener->host[0] || strncmp(listener->host, "127.", 4) == 0 || strcmp(listener->host, "::1") == 0;
    listener->event =
        require(event_new(listeners->server->base, listening, EV_READ | EV_PERSIST, on_connection, listener));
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
    return listener || (twin && (fault == EAFNOSUPPORT || fault == EADDRNOTAVAIL)) ||
           log_failure("cannot listen on %s port %s (--%s): %s", host, port, route->name, strerror(fault));
}

static bool listen_as_named(struct listeners *listeners)
{
    for (int route = 0; route < ROUTE_COUNT; route++) {
        const char *list = listeners->server->settings.listen[route];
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
        bool public = listeners->server->settings.public && route->speaks != SPEAKS_METRICS;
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
    return listening || log_failure("cannot make the socket \"%s\" (data folder %s): %s", path,
                                    listeners->server->settings.data, strerror(errno));
}

bool listeners_renew_certificate(struct listeners *listeners, const struct settings *settings)
{
    bool needed = false;
    SSL_CTX *fresh;

    for (struct listener *listener = STAILQ_FIRST(&listeners->all); listener; listener = STAILQ_NEXT(listener, link))
        needed |= listener->route->tls;
    if (!needed || !(fresh = tls_open(settings)))
        return !needed;
    SSL_CTX_free(listeners->tls); /* Each connection that uses it has a hold of its own. */
    listeners->tls = fresh;
    return true;
}

bool listeners_open(struct listeners *listeners)
{
    const struct settings *settings = &listeners->server->settings;

    if (!listen_as_named(listeners) || (STAILQ_EMPTY(&listeners->all) && !listen_as_usual(listeners)) ||
        !listeners_renew_certificate(listeners, settings))
        return false;
    return listen_locally(listeners, &control_route, control_route.name, 0600) &&
           listen_locally(listeners, &play_route, settings->local_socket[0] ? settings->local_socket : play_route.name,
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

static int port_of(const struct listener *listener)
{
    return (int)strtol(listener->port, NULL, 10);
}

int listeners_port(const struct listeners *listeners, enum route_id route)
{
    for (const struct listener *listener = STAILQ_FIRST(&listeners->all); listener;
         listener = STAILQ_NEXT(listener, link))
        if (listener->route == &routes[route])
            return port_of(listener);
    return 0;
}

static void describe(const struct listener *listener, const char *hostname, FILE *out)
{
    const struct route *route = listener->route;
    const char *host = listener->host;
    char machine[HOST_NAME_MAX + 1] = "localhost", line[INSTRUCTION_SIZE];

    if (strcmp(host, "0.0.0.0") == 0 || strcmp(host, "::") == 0) {
        gethostname(machine, sizeof machine - 1);
        host = machine;
    }
    if (hostname[0] && !listener->loopback)
        host = hostname;
    fprintf(out, "  %-36s # --%s: %s\n", route_instruction(route, host, port_of(listener), line), route->name,
            route->help);
}

/* The rogue command looks for the installed server, and then in the default data folder. */
static void describe_local(const struct settings *settings, FILE *out)
{
    const char *named = settings->local_socket;
    bool usual = named[0] ? strcmp(named, "/run/rogued/play") == 0
                          : strcmp(settings->data, folder_default((char[PATH_MAX]){0})) == 0;
    char *line = format_text("rogue --socket %s%s", named[0] ? named : settings->data, named[0] ? "" : "/play");

    fprintf(out, "  %-36s # on this machine, as your Unix user\n", usual ? "rogue" : line);
    free(line);
}

void listeners_describe(const struct listeners *listeners, FILE *out)
{
    char fingerprint[FINGERPRINT_SIZE];

    fputs("To play:\n", out);
    for (const struct listener *listener = STAILQ_FIRST(&listeners->all); listener;
         listener = STAILQ_NEXT(listener, link))
        if (listener->host[0] && !listener->twin)
            describe(listener, listeners->server->settings.hostname, out);
    describe_local(&listeners->server->settings, out);
    if (listeners->tls) {
        tls_fingerprint(listeners->tls, fingerprint);
        fprintf(out, "Certificate fingerprint (SHA-256): %s\n", fingerprint);
    }
    if (!listeners_are_public(listeners))
        fputs("Only this machine can connect. For other machines, start it with --public, or set listen.public.\n",
              out);
    fflush(out);
}
