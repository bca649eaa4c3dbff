/* The web site, as the rest of the server sees it. A server that does not listen has none, so NULL is allowed. */
#ifndef SERVER_WEB_WEB_H
#define SERVER_WEB_WEB_H

#include <stdbool.h>

struct arrival;
struct server;
struct web;

/* It reads files from outside the data folder, so it comes before root is given up. */
struct web *web_new(struct server *server);

void web_tick(struct web *web);

/* Closes every connection but for those that have become sessions. It may be freed once it is idle. */
void web_halt(struct web *web);
bool web_is_idle(const struct web *web);
void web_free(struct web *web);

/* Takes over the socket. The arrival has no address yet, since a proxy is not counted as a client. */
void web_accept(const struct arrival *arrival, bool for_metrics);

/* The caller closes the socket. */
void web_refuse(int socket, const char *reason);

#endif
