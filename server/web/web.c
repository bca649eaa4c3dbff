#include "server/web/web.h"

#include "server/base/memory.h"
#include "server/links/websocket_link.h"
#include "server/net/listener.h"
#include "server/web/http/upgrade.h"
#include "server/web/monitoring.h"
#include "server/web/old_games.h"
#include "server/web/router.h"
#include <event2/buffer.h>
#include <stdlib.h>
#include <string.h>

void web_start(struct web *web, struct addresses *addresses)
{
    web->exchanges = (struct exchanges){.runtime = web->runtime, .addresses = addresses};
    TAILQ_INIT(&web->exchanges.all);
    cache_init(&web->cache, &web->runtime->events);
    web->old_games = allocate(sizeof *web->old_games);
}

void web_clear(struct web *web)
{
    cache_clear(&web->cache);
    free(web->old_games);
    mega65_free(&web->mega65);
}

static void upgrade(struct exchange *exchange, const struct query *query)
{
    struct web *web = web_of(exchange);
    char answer[UPGRADE_ANSWER_SIZE];
    struct fault fault = upgrade_answer(&exchange->request, web->runtime->settings.hostname, answer);

    if (!fault.status && exchange->input_start < exchange->input_end)
        fault = (struct fault){HTTP_STATUS_BAD_REQUEST, "A WebSocket client must wait for the handshake."};
    if (fault.status) {
        exchange_fail(exchange, fault);
        return;
    }
    connection_write(&exchange->connection, answer, strlen(answer));
    websocket_link_accept(web->lobby, &exchange->client, &exchange->connection, query->resource->socket, query->number,
                          query->name);
    exchange_end_upgraded(exchange);
}

void web_answer_error(struct exchange *exchange, struct fault fault)
{
    const struct club *club = &web_of(exchange)->runtime->settings.club;

    exchange_answer_and_free(exchange, render_error(club, exchange->request.path, fault));
}

static void serve_site(struct exchange *exchange)
{
    struct query query;
    struct fault fault = router_resolve(&exchange->request, exchange_host(exchange), &query);

    if (fault.status)
        web_answer_error(exchange, fault);
    else if (exchange->request.upgrades && query.resource->socket != SOCKET_NONE)
        upgrade(exchange, &query);
    else if (query.resource->render)
        cache_answer(exchange, &query);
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
    evbuffer_free(out);
    response_free(&response);
}

void web_accept(struct web *web, const struct client *client, bool for_metrics)
{
    struct fault fault = exchanges_accept(&web->exchanges, client, for_metrics ? monitoring_serve : serve_site);

    if (!fault.status)
        return;
    web->runtime->counters.refusals++;
    if (!client->tls)
        send_refusal(client->socket, fault);
    listeners_hang_up(client->listeners, client->socket);
}

void web_refuse(int socket, const char *reason)
{
    send_refusal(socket, (struct fault){HTTP_STATUS_SERVICE_UNAVAILABLE, reason});
}
