/* The sockets that listen for each route. */
#ifndef SERVER_NET_LISTENER_H
#define SERVER_NET_LISTENER_H

#include "server/base/route.h"
#include <stdbool.h>
#include <stdio.h>

struct listeners;
struct server;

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
