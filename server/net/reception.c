#include "server/net/reception.h"

#include "server/base/route.h"
#include "server/control/control.h"
#include "server/links/cells_link.h"
#include "server/links/terminal_link.h"
#include "server/net/address.h"
#include "server/server.h"
#include "server/session/session.h"
#include "server/web/web.h"
#include <unistd.h>

/* A TLS client gets no reason: that would cost the very handshake that is being refused. */
void reception_turn_away(struct server *server, const struct route *route, int socket, const char *reason)
{
    server->counters.refusals++;
    if (route->speaks == SPEAKS_CELLS && !route->tls)
        cells_link_refuse(socket, reason);
    else if (route->speaks == SPEAKS_HTTP && !route->tls)
        web_refuse(socket, reason);
    else if (route->terminal && !route->tls)
        terminal_link_refuse(socket, route->terminal, reason);
    shutdown(socket, SHUT_WR); /* Or what the client has sent would make this a reset, which can cost it the reason. */
    close(socket);
}

void reception_admit(struct server *server, const struct route *route, SSL_CTX *tls, int socket,
                     const struct sockaddr *peer)
{
    struct arrival arrival = {
        .server = server,
        .socket = socket,
        .tls = route->tls ? tls : NULL,
        .private = route->tls || peer->sa_family == AF_UNIX,
        .peer = peer_of_socket(socket, peer),
    };
    const char *refusal = NULL;

    server->counters.connections++;
    if (route->speaks == SPEAKS_CONTROL)
        control_accept(server, socket);
    else if (route->speaks == SPEAKS_HTTP || route->speaks == SPEAKS_METRICS)
        web_accept(&arrival, route->speaks == SPEAKS_METRICS);
    else if (server_is_gateway(server, &arrival.peer))
        arrival.address = address_connect_unlimited(server->addresses, &arrival.peer);
    else
        arrival.address = address_connect(server->addresses, &arrival.peer, &refusal);
    if (refusal)
        reception_turn_away(server, route, socket, refusal);
    else if (route->speaks == SPEAKS_CELLS)
        cells_link_accept(&arrival);
    else if (route->terminal)
        terminal_link_accept(&arrival, route->terminal, route->speaks == SPEAKS_TELNET);
}
