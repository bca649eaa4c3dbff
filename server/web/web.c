#include "server/web/web.h"

#include "server/core/log.h"
#include <stdio.h>
#include <stdlib.h>

struct web {
    struct server *server;
    bool open;
};

struct web *web_new(struct server *server)
{
    struct web *web = allocate(sizeof *web);

    web->server = server;
    return web;
}

bool web_open(struct web *web)
{
    return web->open = true;
}

void web_tick(struct web *web)
{
    (void)web;
}

void web_halt(struct web *web)
{
    if (web)
        web->open = false;
}

bool web_is_idle(const struct web *web)
{
    return !web || !web->open;
}

void web_free(struct web *web)
{
    free(web);
}

const char *web_accept(const struct arrival *arrival, bool for_metrics)
{
    (void)arrival, (void)for_metrics;
    return "The site has no pages.";
}

void web_refuse(int socket, const char *reason)
{
    dprintf(socket, "HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\n\r\n%s\n", reason);
}
