/* The routes into the server, and the sockets that listen for them. */
#ifndef SERVER_NET_LISTENER_H
#define SERVER_NET_LISTENER_H

#include "server/core/settings.h"
#include <stdbool.h>
#include <stdio.h>

struct listeners;
struct server;

struct route {
    const char *name; /* Of its flag. */
    int port;
    enum { SPEAKS_TELNET, SPEAKS_RAW, SPEAKS_CELLS, SPEAKS_HTTP, SPEAKS_METRICS, SPEAKS_CONTROL } speaks;
    bool tls;
    const struct terminal *terminal; /* Unless the client names another. */
    const char *help;
};
extern const struct route routes[ROUTE_COUNT];

/* What to type to connect by that route. Returns `line`. */
enum { INSTRUCTION_SIZE = 320 };
const char *route_instruction(const struct route *route, const char *host, int port,
                              char line[static INSTRUCTION_SIZE]);

struct listeners *listeners_new(struct server *server);
void listeners_free(struct listeners *listeners);

/* From inside the data folder: the ports, the two local sockets, and the certificate if needed. Logs a failure. */
bool listeners_open(struct listeners *listeners);

/* For new connections. If it fails, the old one stays. */
bool listeners_renew_certificate(struct listeners *listeners, const struct settings *settings);

bool listeners_are_public(const struct listeners *listeners);
/* The first that is open for the route, or 0. */
int listeners_port(const struct listeners *listeners, enum route_id route);
/* A line to paste for each route. */
void listeners_describe(const struct listeners *listeners, FILE *out);

#endif
