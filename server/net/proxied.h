/* Connections from an address in listen.proxies, until their PROXY header has come. Not a byte beyond it is read. */
#ifndef SERVER_NET_PROXIED_H
#define SERVER_NET_PROXIED_H

#include "server/net/client.h"

struct proxied_set;
struct runtime;

/* Both take over the socket. */
struct proxied_events {
    void (*identified)(void *owner, struct client *client);
    void (*refused)(void *owner, const struct client *client, const char *reason);
};

struct proxied_set *proxied_set_new(struct runtime *runtime, const struct proxied_events *events, void *owner);
/* Closes those that still wait. */
void proxied_set_free(struct proxied_set *set);

/* Takes over the socket. */
void proxied_add(struct proxied_set *set, const struct client *client);

#endif
