/* The sockets that listen for each route. */
#ifndef SERVER_NET_LISTENER_H
#define SERVER_NET_LISTENER_H

#include "server/base/route.h"
#include <stdbool.h>
#include <stdio.h>

struct client;
struct listeners;
struct runtime;
struct worker;

struct listener_events {
    void (*accepted)(void *owner, struct client *client);                          /* Takes over the socket. */
    void (*refused)(void *owner, const struct client *client, const char *reason); /* Only tells the client. */
};

struct listeners *listeners_new(struct runtime *runtime, const struct listener_events *events, void *owner);
/* Stops listening. They are idle once the last goodbye has had time to arrive. Each of these three takes NULL. */
void listeners_stop(struct listeners *listeners);
bool listeners_are_idle(const struct listeners *listeners);
void listeners_free(struct listeners *listeners);

/* NULL if no route has TLS. */
struct worker *listeners_handshake_worker(const struct listeners *listeners);
/* Closes an accepted socket in such a way that what was last written is not lost. */
void listeners_hang_up(struct listeners *listeners, int socket);

/* From inside the data folder: the ports, the two local sockets, and the certificate if needed. Logs a failure. */
bool listeners_open(struct listeners *listeners);

/* For new connections. If it fails, the old one stays. */
bool listeners_renew_certificate(struct listeners *listeners, const struct settings *settings);
/* Renews the self-signed certificate when it is due. */
void listeners_tick(struct listeners *listeners);

bool listeners_are_public(const struct listeners *listeners);
/* The first that is open for the route, or 0. */
int listeners_port(const struct listeners *listeners, enum route_id route);
/* A line to paste for each route. */
void listeners_describe(const struct listeners *listeners, FILE *out);

#endif
