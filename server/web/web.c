#include "server/web/web.h"

#include "server/base/memory.h"
#include "server/links/websocket_link.h"
#include "server/server.h"
#include "server/web/monitoring.h"
#include "server/web/router.h"
#include "server/web/site.h"
#include <event2/buffer.h>
#include <stdlib.h>
#include <unistd.h>

struct web *web_new(struct server *server)
{
    struct web *web = allocate(sizeof *web);

    web->server = server;
    TAILQ_INIT(&web->exchanges.all);
    cache_init(&web->cache);
    mega65_load(&web->mega65);
    return web;
}

void web_tick(struct web *web)
{
    if (web)
        exchanges_tick(&web->exchanges);
}

void web_halt(struct web *web)
{
    if (web)
        exchanges_close(&web->exchanges);
}

bool web_is_idle(const struct web *web)
{
    return !web || TAILQ_EMPTY(&web->exchanges.all);
}

void web_free(struct web *web)
{
    if (!web)
        return;
    cache_clear(&web->cache);
    mega65_free(&web->mega65);
    free(web);
}

static void serve_site(struct exchange *exchange)
{
    struct query query;
    struct fault fault = router_resolve(&exchange->request, exchange_host(exchange), &query);

    if (fault.status)
        exchange_answer_and_free(exchange, render_error(exchange->request.path, fault));
    else if (exchange->request.upgrades && query.resource->socket != SOCKET_NONE)
        websocket_link_accept(exchange, query.resource->socket, query.number);
    else if (query.resource->render)
        cache_answer(&exchange->client.server->web->cache, exchange, &query);
    else
        query.resource->serve(exchange, &query);
}

static void send_refusal(int socket, struct fault fault)
{
    struct response response = response_plain(fault);
    struct evbuffer *out = require(evbuffer_new());

    response_write_head(&response, &(struct web_request){0}, (int64_t)evbuffer_get_length(response.body), out);
    evbuffer_add_buffer(out, response.body);
    evbuffer_write(out, socket);
    evbuffer_read(out, socket, REQUEST_MOST_BYTES); /* Closing with the request unread would reset the connection. */
    evbuffer_free(out);
    response_free(&response);
}

void web_accept(const struct arrival *arrival, bool for_metrics)
{
    struct fault fault =
        exchanges_accept(&arrival->server->web->exchanges, arrival, for_metrics ? monitoring_serve : serve_site);

    if (!fault.status)
        return;
    arrival->server->counters.refusals++;
    if (!arrival->tls)
        send_refusal(arrival->socket, fault);
    close(arrival->socket);
}

void web_refuse(int socket, const char *reason)
{
    send_refusal(socket, (struct fault){HTTP_STATUS_SERVICE_UNAVAILABLE, reason});
}
