#include "server/pages/account/directions.h"

#include "protocol/text.h"
#include "server/net/listener.h"
#include "server/pages/visit.h"
#include <netdb.h>
#include <sys/socket.h>

/* The name that the operator has set, or else the address that this client reached. */
static void find_host(const struct session *session, char host[static NI_MAXHOST])
{
    struct sockaddr_storage address = {0};
    socklen_t size = sizeof address;

    text_copy(host, NI_MAXHOST, lobby_of(session)->settings->hostname);
    if (host[0])
        return;
    getsockname(session->client.socket, (struct sockaddr *)&address, &size);
    if (getnameinfo((struct sockaddr *)&address, size, host, NI_MAXHOST, NULL, 0, NI_NUMERICHOST) != 0)
        text_copy(host, NI_MAXHOST, "localhost");
}

static bool is_behind_web_proxy(const struct lobby *lobby)
{
    return lobby->settings->trusted_proxies[0] && lobby->settings->hostname[0] &&
           listeners_port(lobby->listeners, ROUTE_HTTP);
}

/* A browser warns of a self-signed certificate, so with one of those the plain site comes first. */
bool directions_to_site(const struct session *session, char text[static INSTRUCTION_SIZE])
{
    const struct lobby *lobby = lobby_of(session);
    enum route_id route = lobby->settings->certificate[0] ? ROUTE_HTTPS : ROUTE_HTTP;
    char host[NI_MAXHOST];

    if (listeners_port(lobby->listeners, route) == 0)
        route = route == ROUTE_HTTP ? ROUTE_HTTPS : ROUTE_HTTP;
    if (listeners_port(lobby->listeners, route) == 0)
        return false;
    find_host(session, host);
    text[0] = '\0';
    if (is_behind_web_proxy(lobby))
        text_append(text, INSTRUCTION_SIZE, "https://%s/", host);
    else
        route_instruction(&routes[route], host, listeners_port(lobby->listeners, route), text);
    return true;
}

const char *directions_to_encrypted_link(const struct session *session, char text[static INSTRUCTION_SIZE])
{
    static const enum route_id encrypted[] = {ROUTE_HTTPS, ROUTE_CELLS_TLS, ROUTE_TLS};
    const struct lobby *lobby = lobby_of(session);
    const struct settings *settings = lobby->settings;
    char host[NI_MAXHOST];

    text[0] = '\0';
    if (session->ended) /* The server may be stopping, and its listeners gone. */
        return text;
    find_host(session, host);
    if (is_behind_web_proxy(lobby)) {
        text_append(text, INSTRUCTION_SIZE, "https://%s/play", host);
        return text;
    }
    for (int i = 0; i < COUNT_OF(encrypted); i++) {
        int port = listeners_port(lobby->listeners, encrypted[i]);

        if (port == 0)
            continue;
        route_instruction(&routes[encrypted[i]], host, port, text);
        text_append(text, INSTRUCTION_SIZE, "%s", encrypted[i] == ROUTE_HTTPS ? "play" : "");
        return text;
    }
    if (settings->gateway_user[0])
        text_append(text, INSTRUCTION_SIZE, "ssh %s@%s", settings->gateway_user, host);
    else
        text_append(text, INSTRUCTION_SIZE, "rogue, on %s itself", host);
    return text;
}

const char *directions_to_operator(const struct session *session)
{
    const char *contact = lobby_of(session)->settings->ascii_club.contact;

    return contact[0] ? contact : "this server's operator";
}
