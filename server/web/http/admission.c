#include "server/web/http/admission.h"

#include "server/net/address.h"
#include "server/server.h"
#include "server/session/session.h"

static struct fault check(const struct arrival *client)
{
    if (addresses_bans(client->server->addresses, &client->peer))
        return (struct fault){HTTP_STATUS_FORBIDDEN, "Your address is banned from this server."};
    if (client->address && address_wait_seconds(client->address, ALLOW_REQUEST) > 0)
        return (struct fault){HTTP_STATUS_TOO_MANY_REQUESTS, "Too many requests from your address. Wait a moment."};
    return (struct fault){0};
}

struct fault admission_connect(struct arrival *client)
{
    const char *refusal;
    struct fault fault;

    client->address = address_connect(client->server->addresses, &client->peer, &refusal);
    if ((fault = check(client)).status)
        admission_disconnect(client);
    else if (!client->address)
        fault = (struct fault){HTTP_STATUS_TOO_MANY_REQUESTS, refusal};
    return fault;
}

void admission_disconnect(struct arrival *client)
{
    if (client->address)
        address_disconnect(client->address);
    client->address = NULL;
}

struct fault admission_charge(const struct arrival *client)
{
    struct fault fault = check(client);

    if (!fault.status)
        address_spend(client->address, ALLOW_REQUEST, 1);
    return fault;
}
