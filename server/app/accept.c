#include "server/app/accept.h"

#include "server/app/server.h"
#include "server/control/operations.h"
#include "server/links/cells_link.h"
#include "server/links/terminal_link.h"
#include "server/net/address.h"

/* A TLS client gets no reason: that would cost the very handshake that is being refused. */
static void tell_refusal(void *owner, const struct client *client, const char *reason)
{
    struct server *server = owner;
    const struct route *route = client->route;
    int socket = client->socket;

    server->runtime.counters.refusals++;
    if (route->speaks == SPEAKS_CELLS && !route->tls)
        cells_link_refuse(socket, reason);
    else if (route->speaks == SPEAKS_HTTP && !route->tls)
        web_refuse(socket, reason);
    else if (route->terminal && !route->tls)
        terminal_link_refuse(socket, route->terminal, reason);
}

static void accept_player(struct server *server, struct client *client)
{
    const struct route *route = client->route;
    bool is_gateway = client->peer.local && client->peer.uid == server->gateway;
    const char *refusal = NULL;

    if (is_gateway)
        client->address = address_connect_unlimited(server->addresses, &client->peer);
    else
        client->address = address_connect(server->addresses, &client->peer, &refusal);
    if (refusal) {
        tell_refusal(server, client, refusal);
        listeners_hang_up(client->listeners, client->socket);
        return;
    }
    if (route->speaks == SPEAKS_CELLS)
        cells_link_accept(&server->lobby, client, is_gateway);
    else
        terminal_link_accept(&server->lobby, client, server->terminals, route->terminal,
                             route->speaks == SPEAKS_TELNET);
}

static void on_accepted(void *owner, struct client *client)
{
    const struct route *route = client->route;
    struct server *server = owner;

    server->runtime.counters.connections++;
    if (route->speaks == SPEAKS_CONTROL)
        operations_accept(&server->control, client->socket);
    else if (route->speaks == SPEAKS_HTTP || route->speaks == SPEAKS_METRICS)
        web_accept(&server->web, client, route->speaks == SPEAKS_METRICS);
    else
        accept_player(server, client);
}

const struct listener_events accept_events = {on_accepted, tell_refusal};
