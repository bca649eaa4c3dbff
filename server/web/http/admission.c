#include "server/web/http/admission.h"

#include "server/net/address.h"
#include "server/web/http/exchange.h"
#include "server/web/http/forwarding.h"

static bool is_banned(const struct exchanges *exchanges, const struct client *client)
{
    return addresses_bans(exchanges->addresses, &client->peer);
}

struct fault admission_connect(const struct exchanges *exchanges, struct client *client)
{
    const char *refusal;

    client->address = address_connect(exchanges->addresses, &client->peer, &refusal);
    if (client->address)
        return (struct fault){0};
    return (struct fault){is_banned(exchanges, client) ? HTTP_STATUS_FORBIDDEN : HTTP_STATUS_TOO_MANY_REQUESTS,
                          refusal};
}

struct fault admission_connect_forwarded(const struct exchanges *exchanges, struct client *client,
                                         const struct peer *proxy, const struct web_request *request)
{
    client->peer = *proxy;
    client->private = forwarding_is_private(request);
    if (!forwarding_find_client(request, exchanges->runtime->settings.trusted_proxies, &client->peer))
        return (struct fault){HTTP_STATUS_BAD_REQUEST, "X-Forwarded-For must list IP addresses."};
    return admission_connect(exchanges, client);
}

void admission_disconnect(struct client *client)
{
    if (client->address)
        address_disconnect(client->address);
    client->address = NULL;
}

struct fault admission_charge(const struct exchanges *exchanges, const struct client *client)
{
    if (is_banned(exchanges, client))
        return (struct fault){HTTP_STATUS_FORBIDDEN, "Your address has just been banned from this server."};
    if (address_wait_seconds(client->address, ALLOW_REQUEST) > 0)
        return (struct fault){HTTP_STATUS_TOO_MANY_REQUESTS, "Too many requests from your address. Wait a moment."};
    address_spend(client->address, ALLOW_REQUEST, 1);
    return (struct fault){0};
}
