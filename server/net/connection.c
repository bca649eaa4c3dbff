#include "server/net/connection.h"

#include "protocol/wire.h"
#include "server/base/clock.h"
#include "server/base/memory.h"
#include "server/base/worker.h"
#include "server/net/client.h"
#include "server/net/handshake.h"
#include "server/net/listener.h"
#include <errno.h>
#include <event2/buffer.h>
#include <event2/event.h>
#include <openssl/err.h>
#include <poll.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { MOST_BACKLOG = 256 * 1024, FLUSH_MS = 2000 };

/* With many more, each would reach its deadline before its turn, and none would get in. */
enum { MOST_WAITING_HANDSHAKES = 512 };

/* How long what may be the start of a greeting is held. One or two bytes are more likely a key, such as P or Enter. */
enum { LONGEST_KEY = 2, KEY_TIMEOUT_MS = 400, GREETING_TIMEOUT_MS = 1500 };

static void mark_broken(struct connection *connection)
{
    if (connection->state >= CONNECTION_BROKEN)
        return;
    connection->state = CONNECTION_BROKEN;
    if (!connection->is_on_thread)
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

static void watch_input(struct connection *connection)
{
    if (connection->listening)
        event_add(connection->reader, NULL);
    else
        event_del(connection->reader);
    watch_buffered_input(connection);
}

static void end_greeting(struct connection *connection)
{
    if (connection->greeting.timer)
        event_free(connection->greeting.timer);
    memset(&connection->greeting, 0, sizeof connection->greeting);
}

static void drop_tls(struct connection *connection)
{
    if (connection->tls)
        event_free(connection->buffered_input);
    SSL_free(connection->tls);
    connection->tls = NULL;
}

static void finish(struct connection *connection)
{
    if (connection->tls && connection->state == CONNECTION_CLOSING && SSL_shutdown(connection->tls) < 0)
        ERR_clear_error();
    end_greeting(connection);
    drop_tls(connection);
    event_free(connection->reader);
    event_free(connection->writer);
    if (connection->state == CONNECTION_CLOSING)
        listeners_hang_up(connection->listeners, connection->socket);
    else
        close(connection->socket);
    if (connection->backlog)
        evbuffer_free(connection->backlog);
    *connection = (struct connection){.events = connection->events, .state = CONNECTION_CLOSED};
    connection->events->closed(connection);
}

static void refuse(struct connection *connection, enum greeting greeting)
{
    uint8_t bytes[GREETING_REFUSAL_SIZE];
    struct wire out = wire_writer(bytes, sizeof bytes);

    greeting_write_refusal(greeting, connection->tls != NULL, connection->greeting.route, connection->listeners, &out);
    connection_write(connection, bytes, out.used);
    connection_close(connection);
}

/* Returns whether a handshake has begun. A client that opens with anything else is answered without TLS. */
static bool await_handshake(struct connection *connection)
{
    uint8_t bytes[256];
    ssize_t size = recv(connection->socket, bytes, sizeof bytes, MSG_PEEK);

    if (size < 0 && errno == EAGAIN)
        return false;
    if (size <= 0 || bytes[0] == SSL3_RT_HANDSHAKE)
        return true;
    drop_tls(connection);
    connection->state = CONNECTION_OPEN;
    refuse(connection, greeting_identify(bytes, (size_t)size));
    return false;
}

static void become_open(struct connection *connection)
{
    connection->state = CONNECTION_OPEN;
    connection->events->opened(connection);
}

static void on_handshake_paused(void *argument, int fault)
{
    struct connection *connection = argument;

    connection->is_on_thread = false;
    if (connection->state == CONNECTION_BROKEN) { /* Its owner has closed it meanwhile. */
        finish(connection);
        return;
    }
    watch_input(connection);
    if (fault == SSL_ERROR_NONE)
        become_open(connection);
    else if (fault == SSL_ERROR_WANT_WRITE)
        event_add(connection->writer, NULL);
    else if (fault != SSL_ERROR_WANT_READ)
        mark_broken(connection);
}

static void continue_opening(struct connection *connection)
{
    struct worker *worker;

    if (!connection->tls) {
        become_open(connection);
        return;
    }
    if (SSL_in_before(connection->tls) && !await_handshake(connection))
        return;
    worker = listeners_handshake_worker(connection->listeners);
    if (SSL_in_before(connection->tls) && worker_load(worker) >= MOST_WAITING_HANDSHAKES) {
        mark_broken(connection);
        return;
    }
    connection->is_on_thread = true;
    event_del(connection->reader);
    event_del(connection->writer);
    handshake_continue(worker, connection->tls, on_handshake_paused, connection);
}

static void on_readable(evutil_socket_t socket, short what, void *argument)
{
    struct connection *connection = argument;

    (void)socket, (void)what;
    if (connection->state == CONNECTION_OPENING)
        continue_opening(connection);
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
        continue_opening(connection);
    else if (connection->state == CONNECTION_BROKEN ||
             (connection->state == CONNECTION_CLOSING && !connection->backlog))
        finish(connection);
    else if (connection->state == CONNECTION_CLOSING)
        clock_set_timer(connection->writer, FLUSH_MS);
    else if (connection->backlog)
        event_add(connection->writer, NULL);
    else
        connection->events->drained(connection);
}

void connection_open(struct connection *connection, struct event_base *base, const struct client *client,
                     const struct connection_events *events)
{
    int socket = client->socket;

    *connection = (struct connection){
        .events = events,
        .listeners = client->listeners,
        .greeting.route = client->peer.local ? NULL : client->route,
        .socket = socket,
        .reader = require(event_new(base, socket, EV_READ | EV_PERSIST, on_readable, connection)),
        .writer = require(event_new(base, socket, EV_WRITE, on_writable, connection)),
    };
    if (client->tls) {
        connection->tls = require(SSL_new(client->tls));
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

static ssize_t receive(struct connection *connection, void *bytes, size_t size)
{
    ssize_t count = interpret(connection, connection->tls ? SSL_read(connection->tls, bytes, (int)size)
                                                          : read(connection->socket, bytes, size));

    watch_buffered_input(connection);
    return count;
}

static void hold_greeting(struct connection *connection, const uint8_t *bytes, size_t size)
{
    memcpy(connection->greeting.held, bytes, size);
    connection->greeting.size = (uint8_t)size;
    if (!connection->greeting.timer)
        connection->greeting.timer = require(evtimer_new(event_get_base(connection->reader), on_readable, connection));
    clock_set_timer(connection->greeting.timer, MAX(connection->greeting.deadline - clock_ms(), 1));
}

static ssize_t receive_greeting(struct connection *connection, uint8_t *bytes, size_t room)
{
    size_t size = connection->greeting.size;
    ssize_t count = receive(connection, bytes + size, room - size);
    enum greeting greeting;

    memcpy(bytes, connection->greeting.held, size);
    if (count > 0) {
        size += (size_t)count;
        connection->greeting.deadline = clock_ms() + (size > LONGEST_KEY ? GREETING_TIMEOUT_MS : KEY_TIMEOUT_MS);
    }
    if (size == 0)
        return count;
    greeting = greeting_identify(bytes, size);
    if (greeting == GREETING_UNFINISHED && count != CONNECTION_END && clock_ms() < connection->greeting.deadline) {
        hold_greeting(connection, bytes, size);
        return 0;
    }
    if (!greeting_suits(greeting, connection->greeting.route)) {
        refuse(connection, greeting);
        size = 0;
    }
    end_greeting(connection);
    return (ssize_t)size;
}

ssize_t connection_read(struct connection *connection, void *bytes, size_t size)
{
    if (connection->state != CONNECTION_OPEN)
        return CONNECTION_END;
    return connection->greeting.route ? receive_greeting(connection, bytes, size) : receive(connection, bytes, size);
}

bool connection_is_urgent(const struct connection *connection)
{
    struct pollfd polled = {.fd = connection->socket, .events = POLLPRI};

    poll(&polled, 1, 0);
    return polled.revents & POLLPRI;
}

/* Inside TLS, or behind a backlog, they go without the mark. */
void connection_write_urgent(struct connection *connection, const void *bytes, size_t size)
{
    bool can_mark = connection_is_clear(connection) && !connection->tls;
    ssize_t sent = can_mark ? send(connection->socket, bytes, size, MSG_OOB) : 0;

    sent = MAX(sent, 0);
    connection_write(connection, (const char *)bytes + sent, size - (size_t)sent);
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
    if (!connection->is_on_thread)
        watch_input(connection);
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
