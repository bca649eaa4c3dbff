#include "clients/terminal/connect.h"

#include "clients/terminal/destination.h"
#include "clients/terminal/trust.h"
#include "protocol/locations.h"
#include "protocol/text.h"
#include <errno.h>
#include <event2/bufferevent.h>
#include <event2/bufferevent_ssl.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <string.h>
#include <sys/un.h>
#include <unistd.h>

enum { TIMEOUT_SECONDS = 15 };

#define FAIL(attempt, ...) snprintf((attempt)->fault, sizeof(attempt)->fault, __VA_ARGS__)

/* -1 on failure, with errno set. */
static int connect_to(const struct sockaddr *address, socklen_t size)
{
    const struct timeval timeout = {.tv_sec = TIMEOUT_SECONDS};
    int connection = socket(address->sa_family, SOCK_STREAM | SOCK_CLOEXEC, 0), fault;

    if (connection < 0)
        return -1;
    setsockopt(connection, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout);
    setsockopt(connection, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
    if (connect(connection, address, size) == 0)
        return connection;
    fault = errno == EINPROGRESS ? ETIMEDOUT : errno;
    close(connection);
    errno = fault;
    return -1;
}

static int connect_to_path(const char *path)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};

    if (strlen(path) >= sizeof address.sun_path) {
        errno = ENAMETOOLONG;
        return -1;
    }
    text_copy(address.sun_path, sizeof address.sun_path, path);
    return connect_to((struct sockaddr *)&address, sizeof address);
}

static int connect_and_remember(struct destination *server, const char *path)
{
    int connection = connect_to_path(path);

    if (connection >= 0)
        text_copy(server->socket, sizeof server->socket, path);
    return connection;
}

/* The installed server's socket, then that of one which this user started with no settings. */
static int connect_to_usual_paths(struct destination *server)
{
    char own[PATH_MAX];
    int connection = connect_and_remember(server, INSTALLED_SOCKET);

    if (connection >= 0)
        return connection;
    locations_data(own);
    text_append(own, sizeof own, "/" SOCKET_IN_DATA);
    return connect_and_remember(server, own);
}

static void connect_locally(struct event_base *base, struct destination *server, struct connect_result *attempt)
{
    int connection = server->socket[0] ? connect_to_path(server->socket) : connect_to_usual_paths(server);

    if (connection >= 0)
        attempt->stream = bufferevent_socket_new(base, connection, BEV_OPT_CLOSE_ON_FREE);
    else if (server->client[0])
        FAIL(attempt, "the game is not running at the moment. Please try again later.");
    else if (server->socket[0])
        FAIL(attempt, "no server answers at %s: %s. Start one with rogued.", server->socket, strerror(errno));
    else
        FAIL(attempt, "no server is running on this machine.\n"
                      "  Start the installed one:  sudo systemctl start rogued\n"
                      "  Or start your own:        rogued   (from the source: deploy/run)\n"
                      "  Or play on another:       rogue HOST");
}

static int connect_to_host(const struct destination *server, struct connect_result *attempt)
{
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM}, *found;
    int status = getaddrinfo(server->host, server->port, &hints, &found), connection = -1;

    if (status != 0) {
        FAIL(attempt, "cannot find the host %s: %s", server->host, gai_strerror(status));
        return -1;
    }
    for (const struct addrinfo *each = found; each && connection < 0; each = each->ai_next)
        connection = connect_to(each->ai_addr, each->ai_addrlen);
    if (connection < 0)
        FAIL(attempt, "cannot connect to %s: %s", server->name, strerror(errno));
    freeaddrinfo(found);
    return connection;
}

/* `tls` may be NULL. */
static bool tls_handshake(SSL *tls, int connection)
{
    if (!tls)
        return false;
    if (!SSL_set_fd(tls, connection))
        return false;
    return SSL_connect(tls) == 1;
}

static void connect_remotely(struct event_base *base, const struct destination *server, struct connect_result *attempt)
{
    int connection = connect_to_host(server, attempt);
    SSL *tls;

    if (connection < 0)
        return;
    setsockopt(connection, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    tls = trust_new_client(server);
    if (!tls_handshake(tls, connection)) {
        FAIL(attempt,
             "%s did not answer in TLS. Either that is not its --cells-tls port (usually " DESTINATION_DEFAULT_PORT
             "), or it is refusing your address.",
             server->name);
    } else if (trust_accepts(server, tls)) {
        attempt->stream =
            bufferevent_openssl_socket_new(base, connection, tls, BUFFEREVENT_SSL_OPEN, BEV_OPT_CLOSE_ON_FREE);
        return;
    } else {
        attempt->untrusted = true;
    }
    SSL_free(tls);
    close(connection);
}

struct connect_result connect_to_server(struct event_base *base, struct destination *server)
{
    struct connect_result attempt = {.fault = "out of memory"};

    if (destination_is_remote(server))
        connect_remotely(base, server, &attempt);
    else
        connect_locally(base, server, &attempt);
    if (attempt.stream)
        evutil_make_socket_nonblocking(bufferevent_getfd(attempt.stream));
    return attempt;
}
