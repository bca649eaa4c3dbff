/* The web site, and the metrics listener. */
#ifndef SERVER_WEB_WEB_H
#define SERVER_WEB_WEB_H

#include "server/web/cache.h"
#include "server/web/downloads/mega65.h"
#include "server/web/http/exchange.h"

struct web {
    struct runtime *runtime;
    const struct storage *storage;
    const struct listeners *listeners;
    struct games *games;
    struct lobby *lobby;
    struct mega65_files mega65;

    struct exchanges exchanges;
    struct cache cache;
    struct old_games *old_games;
};

/* Once the first group of fields is filled in. */
void web_start(struct web *web, struct addresses *addresses);
/* Only once it has no exchanges. */
void web_clear(struct web *web);

/* Takes over the socket. The client has no address yet, since a proxy is not counted as a client. */
void web_accept(struct web *web, const struct client *client, bool for_metrics);
/* The caller closes the socket. */
void web_refuse(int socket, const char *reason);

/* Answers with the error as a page, or as JSON under /api/. */
void web_answer_error(struct exchange *exchange, struct fault fault);

static inline struct web *web_of(const struct exchange *exchange)
{
    return CONTAINER_OF(exchange->exchanges, struct web, exchanges);
}

#endif
