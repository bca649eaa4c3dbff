/* The routes into the server, and the sockets that listen for them. */
#ifndef SERVER_NET_LISTENER_H
#define SERVER_NET_LISTENER_H

#include <stdbool.h>
#include <stdio.h>

struct listeners;
struct server;

struct route {
    const char *name; /* Of its flag. */
    int port;
    enum { SPEAKS_TELNET, SPEAKS_RAW, SPEAKS_CELLS, SPEAKS_CONTROL } speaks;
    bool tls;
    const struct terminal *terminal; /* Unless the client names another. */
    const char *help;
};
enum { ROUTE_COUNT = 7 };
extern const struct route routes[ROUTE_COUNT];

struct listeners *listeners_new(struct server *server);
void listeners_free(struct listeners *listeners);

/* All of these log why, if they fail. `where` is ADDRESS:PORT. */
bool listeners_add(struct listeners *listeners, const struct route *route, const char *where);
bool listeners_add_defaults(struct listeners *listeners, bool public);
/* From inside the data folder: the two local sockets, and the certificate if any route needs it. */
bool listeners_complete(struct listeners *listeners);

bool listeners_are_public(const struct listeners *listeners);
/* A line to paste for each route. */
void listeners_describe(const struct listeners *listeners, FILE *out);

#endif
