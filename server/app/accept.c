#include "server/app/accept.h"

#include "server/app/server.h"
#include "server/control/operations.h"
#include "server/links/cells_link.h"
#include "server/links/terminal_link.h"
#include "server/net/address.h"
#include <sys/socket.h>
#include <unistd.h>

/* A TLS client gets no reason: that would cost the very handshake that is being refused. */
static void refuse(struct server *server, const struct route *route, int socket, const char *reason)
{
    server->runtime.counters.refusals++;
    if (route->speaks == SPEAKS_CELLS && !route->tls)
        cells_link_refuse(socket, reason);
    else if (route->speaks == SPEAKS_HTTP && !route->tls)
        web_refuse(socket, reason);
    else if (route->terminal && !route->tls)
        terminal_link_refuse(socket, route->terminal, reason);
    shutdown(socket, SHUT_WR); /* Or unread input would turn the close into a reset, which can lose the reason. */
    close(socket);
}

static void accept_player(struct server *server, const struct route *route, struct client *client)
{
    bool is_gateway = client->peer.local && client->peer.uid == server->gateway;
    const char *refusal = NULL;

    if (is_gateway)
        client->address = address_connect_unlimited(server->addresses, &client->peer);
    else
        client->address = address_connect(server->addresses, &client->peer, &refusal);
    if (refusal)
        refuse(server, route, client->socket, refusal);
    else if (route->speaks == SPEAKS_CELLS)
        cells_link_accept(&server->lobby, client, is_gateway);
    else
        terminal_link_accept(&server->lobby, client, server->terminals, route->terminal,
                             route->speaks == SPEAKS_TELNET);
}

static void on_accepted(void *owner, const struct route *route, struct client *client)
{
    struct server *server = owner;

    server->runtime.counters.connections++;
    if (route->speaks == SPEAKS_CONTROL)
        operations_accept(&server->control, client->socket);
    else if (route->speaks == SPEAKS_HTTP || route->speaks == SPEAKS_METRICS)
        web_accept(&server->web, client, route->speaks == SPEAKS_METRICS);
    else
        accept_player(server, route, client);
}

static void on_overflowed(void *server, const struct route *route, int socket)
{
    refuse(server, route, socket, "The server is full. Please try again later.");
}

const struct listener_events accept_events = {on_accepted, on_overflowed};
