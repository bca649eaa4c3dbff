#include "server/net/connection.h"

#include "server/base/clock.h"
#include "server/base/memory.h"
#include <errno.h>
#include <event2/buffer.h>
#include <event2/event.h>
#include <openssl/err.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { MOST_BACKLOG = 256 * 1024, LINGER_MS = 2000 };

static void mark_broken(struct connection *connection)
{
    if (connection->state >= CONNECTION_BROKEN)
        return;
    connection->state = CONNECTION_BROKEN;
    event_active(connection->writer, EV_WRITE, 0);
}

/* Turns what a read or a write returned into a count, 0 to try later, or CONNECTION_END. */
static ssize_t interpret(struct connection *connection, ssize_t result)
{
    int fault;

    if (result > 0)
        return result;
    if (connection->tls)
        fault = SSL_get_error(connection->tls, (int)result);
    else
        fault = result == 0                         ? SSL_ERROR_ZERO_RETURN
                : errno == EAGAIN || errno == EINTR ? SSL_ERROR_WANT_READ
                                                    : SSL_ERROR_SYSCALL;
    if (fault == SSL_ERROR_WANT_WRITE && connection->state != CONNECTION_CLOSING)
        event_add(connection->writer, NULL);
    if (fault == SSL_ERROR_WANT_READ || fault == SSL_ERROR_WANT_WRITE)
        return 0;
    if (connection->tls)
        ERR_clear_error();
    if (fault != SSL_ERROR_ZERO_RETURN)
        mark_broken(connection);
    return CONNECTION_END;
}

static size_t transmit(struct connection *connection, const void *bytes, size_t size)
{
    ssize_t sent = interpret(connection, connection->tls ? SSL_write(connection->tls, bytes, (int)size)
                                                         : write(connection->socket, bytes, size));

    if (sent == CONNECTION_END)
        mark_broken(connection);
    return sent > 0 ? (size_t)sent : 0;
}

static void finish(struct connection *connection)
{
    char unread[4096];

    if (connection->tls && connection->state == CONNECTION_CLOSING && SSL_shutdown(connection->tls) < 0)
        ERR_clear_error();
    /* Closing with input unread would reset the connection, and could cost the client our last words. */
    if (connection->state == CONNECTION_CLOSING)
        recv(connection->socket, unread, sizeof unread, 0);
    if (connection->tls)
        event_free(connection->buffered_input);
    SSL_free(connection->tls);
    event_free(connection->reader);
    event_free(connection->writer);
    close(connection->socket);
    if (connection->backlog)
        evbuffer_free(connection->backlog);
    *connection = (struct connection){.events = connection->events, .state = CONNECTION_CLOSED};
    connection->events->closed(connection);
}

static void continue_handshake(struct connection *connection)
{
    ssize_t result = connection->tls ? interpret(connection, SSL_accept(connection->tls)) : 1;

    if (result == CONNECTION_END) {
        mark_broken(connection);
    } else if (result > 0) {
        connection->state = CONNECTION_OPEN;
        connection->events->opened(connection);
    }
}

static void on_readable(evutil_socket_t socket, short what, void *argument)
{
    struct connection *connection = argument;

    (void)socket, (void)what;
    if (connection->state == CONNECTION_OPENING)
        continue_handshake(connection);
    else if (connection->state == CONNECTION_OPEN)
        connection->events->readable(connection);
}

static void send_backlog(struct connection *connection)
{
    struct evbuffer *backlog = connection->backlog;

    evbuffer_drain(backlog, transmit(connection, evbuffer_pullup(backlog, -1), evbuffer_get_length(backlog)));
    if (evbuffer_get_length(backlog) == 0) {
        evbuffer_free(backlog);
        connection->backlog = NULL;
    }
}

static void on_writable(evutil_socket_t socket, short what, void *argument)
{
    struct connection *connection = argument;

    (void)socket;
    if (what & EV_TIMEOUT)
        connection->state = CONNECTION_BROKEN;
    if (connection->backlog && connection->state != CONNECTION_BROKEN)
        send_backlog(connection);
    if (connection->state == CONNECTION_OPENING)
        continue_handshake(connection);
    else if (connection->state == CONNECTION_BROKEN ||
             (connection->state == CONNECTION_CLOSING && !connection->backlog))
        finish(connection);
    else if (connection->state == CONNECTION_CLOSING)
        clock_set_timer(connection->writer, LINGER_MS);
    else if (connection->backlog)
        event_add(connection->writer, NULL);
    else
        connection->events->drained(connection);
}

void connection_open(struct connection *connection, struct event_base *base, int socket, SSL_CTX *tls,
                     const struct connection_events *events)
{
    *connection = (struct connection){
        .events = events,
        .socket = socket,
        .reader = require(event_new(base, socket, EV_READ | EV_PERSIST, on_readable, connection)),
        .writer = require(event_new(base, socket, EV_WRITE, on_writable, connection)),
    };
    if (tls) {
        connection->tls = require(SSL_new(tls));
        SSL_set_fd(connection->tls, socket);
        connection->buffered_input = require(evtimer_new(base, on_readable, connection));
    }
    connection_listen(connection, true);
    event_active(connection->reader, EV_READ, 0);
}

void connection_close(struct connection *connection)
{
    if (connection->state != CONNECTION_OPEN) {
        if (connection->state == CONNECTION_OPENING)
            mark_broken(connection);
        return;
    }
    connection_listen(connection, false);
    connection->state = CONNECTION_CLOSING;
    event_active(connection->writer, EV_WRITE, 0);
}

/*
 * The socket will not announce what TLS has already taken from it. A timeout on the reader would not do: libevent takes
 * an event off its socket when that passes.
 */
static void watch_buffered_input(struct connection *connection)
{
    if (!connection->tls)
        return;
    if (connection->listening && SSL_pending(connection->tls) > 0)
        clock_set_timer(connection->buffered_input, 0);
    else
        event_del(connection->buffered_input);
}

void connection_move(struct connection *to, struct connection *from, const struct connection_events *events)
{
    struct event_base *base = event_get_base(from->reader);

    *to = *from;
    *from = (struct connection){.events = from->events, .state = CONNECTION_CLOSED};
    to->events = events;
    to->listening = false;
    event_del(to->reader);
    event_del(to->writer);
    event_assign(to->reader, base, to->socket, EV_READ | EV_PERSIST, on_readable, to);
    event_assign(to->writer, base, to->socket, EV_WRITE, on_writable, to);
    if (to->tls) {
        event_del(to->buffered_input);
        evtimer_assign(to->buffered_input, base, on_readable, to);
    }
    connection_listen(to, true);
    if (to->backlog || to->state != CONNECTION_OPEN)
        event_active(to->writer, EV_WRITE, 0);
}

ssize_t connection_read(struct connection *connection, void *bytes, size_t size)
{
    ssize_t count;

    if (connection->state != CONNECTION_OPEN)
        return CONNECTION_END;
    count = interpret(connection, connection->tls ? SSL_read(connection->tls, bytes, (int)size)
                                                  : read(connection->socket, bytes, size));
    watch_buffered_input(connection);
    return count;
}

size_t connection_unread(const struct connection *connection, bool *hung_up)
{
    int count = 0;

    *hung_up = poll(&(struct pollfd){.fd = connection->socket, .events = POLLRDHUP}, 1, 0) > 0;
    ioctl(connection->socket, FIONREAD, &count);
    return (size_t)count;
}

void connection_listen(struct connection *connection, bool listening)
{
    if (connection->state > CONNECTION_OPEN || listening == connection->listening)
        return;
    connection->listening = listening;
    if (listening)
        event_add(connection->reader, NULL);
    else
        event_del(connection->reader);
    watch_buffered_input(connection);
}

void connection_write(struct connection *connection, const void *bytes, size_t size)
{
    size_t sent = connection_is_clear(connection) && size > 0 ? transmit(connection, bytes, size) : 0;

    if (sent == size || connection->state != CONNECTION_OPEN)
        return;
    if (!connection->backlog)
        connection->backlog = require(evbuffer_new());
    if (evbuffer_get_length(connection->backlog) + size > MOST_BACKLOG ||
        evbuffer_add(connection->backlog, (const char *)bytes + sent, size - sent) != 0)
        mark_broken(connection);
    else
        event_add(connection->writer, NULL);
}
