/* A client's socket, plain or TLS. Writes go straight out, and only what the client is slow to take is buffered. */
#ifndef SERVER_NET_CONNECTION_H
#define SERVER_NET_CONNECTION_H

#include "server/net/greeting.h"
#include <openssl/ssl.h>
#include <stdbool.h>
#include <sys/types.h>

struct client;
struct connection;
struct event_base;

/* They are called from the loop, never from inside one of the functions below. */
struct connection_events {
    void (*opened)(struct connection *connection); /* After any handshake. */
    void (*readable)(struct connection *connection);
    void (*drained)(struct connection *connection); /* After a backlog. */
    void (*closed)(struct connection *connection);  /* The last call, whichever side closed it. */
};

struct connection {
    const struct connection_events *events;
    int socket;
    enum { CONNECTION_OPENING, CONNECTION_OPEN, CONNECTION_CLOSING, CONNECTION_BROKEN, CONNECTION_CLOSED } state;
    bool listening;
    bool is_on_thread; /* Its handshake is, so `tls` must not be touched, nor the socket closed. */
    SSL *tls;
    struct event *reader, *writer;
    struct event *buffered_input; /* Only with TLS: of input that it holds. */
    struct evbuffer *backlog;     /* NULL while there is none. */
    struct listeners *listeners;

    /* Until the client's first bytes have shown that it is on the right port. */
    struct {
        const struct route *route; /* NULL from then on. */
        struct event *timer;       /* While bytes are held. */
        int64_t deadline;
        uint8_t held[GREETING_SIZE], size;
    } greeting;
};

/* A client that opens in another protocol than its route's is told the right port and closed. None of that is read. */
void connection_open(struct connection *connection, struct event_base *base, const struct client *client,
                     const struct connection_events *events);
/* Hands an open connection to a new owner. `from` is left closed, without a call. */
void connection_move(struct connection *to, struct connection *from, const struct connection_events *events);

/* Allows a moment for the backlog to go out. */
void connection_close(struct connection *connection);

/* 0 if nothing has come; CONNECTION_END once nothing more will. The first must have room for more than a greeting. */
enum { CONNECTION_END = -1 };
ssize_t connection_read(struct connection *connection, void *bytes, size_t size);
/* For one that is not being read: how many bytes wait, and whether the client has hung up behind them. */
size_t connection_unread(const struct connection *connection, bool *hung_up);

/* TCP's urgent mark, for telnet's Synch: whether one lies ahead in the input, and writing bytes that end in one. */
bool connection_is_urgent(const struct connection *connection);
void connection_write_urgent(struct connection *connection, const void *bytes, size_t size);

/* Whether to call `readable`. */
void connection_listen(struct connection *connection, bool listening);

/* The caller keeps the backlog short. A client that lets it pass a hard limit is cut off. */
void connection_write(struct connection *connection, const void *bytes, size_t size);

static inline bool connection_is_clear(const struct connection *connection)
{
    return connection->state == CONNECTION_OPEN && !connection->backlog;
}

#endif
