/*
 * Closes sockets without losing what was last written. A byte that reaches a closed socket is answered with a reset, on
 * which the client may throw away what it has yet to read. So input is discarded for a moment, or until the client
 * closes.
 */
#ifndef SERVER_NET_LINGER_H
#define SERVER_NET_LINGER_H

#include <stdbool.h>

struct linger_set;
struct runtime;

struct linger_set *linger_new(struct runtime *runtime);
void linger_free(struct linger_set *linger);

/* Takes over the socket. */
void linger_close(struct linger_set *linger, int socket);

/* Closes them all now. */
void linger_clear(struct linger_set *linger);
bool linger_is_empty(const struct linger_set *linger);
/* For when the server stops: everyone is sent away at once, and no one may keep it long. */
void linger_hurry(struct linger_set *linger);

#endif
