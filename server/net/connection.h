/* A client's socket, plain or TLS. Writes go straight out, and only what the client is slow to take is buffered. */
#ifndef SERVER_NET_CONNECTION_H
#define SERVER_NET_CONNECTION_H

#include <openssl/ssl.h>
#include <stdbool.h>
#include <sys/types.h>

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
    SSL *tls;
    struct event *reader, *writer;
    struct event *buffered_input; /* Only with TLS: of input that it holds. */
    struct evbuffer *backlog;     /* NULL while there is none. */
};

/* `tls` may be NULL. */
void connection_open(struct connection *connection, struct event_base *base, int socket, SSL_CTX *tls,
                     const struct connection_events *events);
/* Hands an open connection to a new owner. `from` is left closed, without a call. */
void connection_move(struct connection *to, struct connection *from, const struct connection_events *events);

/* Allows a moment for the backlog to go out. */
void connection_close(struct connection *connection);

/* 0 if nothing has come; CONNECTION_END once nothing more will. */
enum { CONNECTION_END = -1 };
ssize_t connection_read(struct connection *connection, void *bytes, size_t size);
/* For one that is not being read: how many bytes wait, and whether the client has hung up behind them. */
size_t connection_unread(const struct connection *connection, bool *hung_up);

/* Whether to call `readable`. */
void connection_listen(struct connection *connection, bool listening);

/* The caller keeps the backlog short. A client that lets it pass a hard limit is cut off. */
void connection_write(struct connection *connection, const void *bytes, size_t size);

static inline bool connection_is_clear(const struct connection *connection)
{
    return connection->state == CONNECTION_OPEN && !connection->backlog;
}

#endif
