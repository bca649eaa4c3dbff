#include "server/net/address.h"

#include "server/core/clock.h"
#include "server/core/log.h"
#include <netinet/in.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

enum { MINUTE_MS = 60 * 1000, HOUR_MS = 60 * MINUTE_MS, SWEEP_INTERVAL_MS = 10 * 1000 };

struct address {
    struct source {
        uint64_t family, number;
    } source; /* First, since the tree compares it. */
    const struct settings *settings;
    int connections;
    struct rate rates[ALLOWANCE_COUNT];
    LIST_ENTRY(address) link;
};

struct addresses {
    const struct settings *settings;
    void *tree;
    LIST_HEAD(, address) all;
    int64_t swept_at;
};

static int compare(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(struct source));
}

struct addresses *addresses_new(const struct settings *settings)
{
    struct addresses *addresses = allocate(sizeof *addresses);

    addresses->settings = settings;
    return addresses;
}

void addresses_free(struct addresses *addresses)
{
    if (addresses)
        tdestroy(addresses->tree, free);
    free(addresses);
}

void addresses_tick(struct addresses *addresses)
{
    int64_t now = clock_ms();

    if (now - addresses->swept_at < SWEEP_INTERVAL_MS)
        return;
    addresses->swept_at = now;
    for (struct address *address = LIST_FIRST(&addresses->all), *next; address; address = next) {
        bool needed = address->connections > 0;

        next = LIST_NEXT(address, link);
        for (int i = 0; i < ALLOWANCE_COUNT; i++)
            needed |= address->rates[i].rested_at_us > now * 1000;
        if (!needed) {
            tdelete(address, &addresses->tree, compare);
            LIST_REMOVE(address, link);
            free(address);
        }
    }
}

/* IPv6 listeners take only IPv6, so no IPv4 address arrives in disguise. */
static struct source source_of(int socket, const struct sockaddr *peer)
{
    struct source source = {peer->sa_family, 0};
    struct ucred user;

    if (peer->sa_family == AF_INET)
        source.number = ((const struct sockaddr_in *)peer)->sin_addr.s_addr;
    else if (peer->sa_family == AF_INET6)
        memcpy(&source.number, &((const struct sockaddr_in6 *)peer)->sin6_addr, sizeof source.number);
    else if (getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &user, &(socklen_t){sizeof user}) == 0)
        source.number = user.uid;
    return source;
}

struct address *address_connect(struct addresses *addresses, int socket, const struct sockaddr *peer)
{
    struct source source = source_of(socket, peer);
    struct address **found = tfind(&source, &addresses->tree, compare), *address = found ? *found : NULL;
    int most = addresses->settings->per_address;

    if (!address) {
        address = allocate(sizeof *address);
        *address = (struct address){.source = source, .settings = addresses->settings};
        require(tsearch(address, &addresses->tree, compare));
        LIST_INSERT_HEAD(&addresses->all, address, link);
    }
    if (most > 0 && address->connections >= most)
        return NULL;
    address->connections++;
    return address;
}

void address_disconnect(struct address *address)
{
    address->connections--;
}

static struct rate_limit limit_of(const struct settings *settings, enum allowance allowance)
{
    int counts[ALLOWANCE_COUNT] = {settings->guests_per_hour, settings->games_per_hour, settings->guesses_per_minute};
    int count = settings->per_address > 0 ? counts[allowance] : 0;

    return (struct rate_limit){count, allowance == ALLOW_GUESS ? MINUTE_MS : HOUR_MS, count};
}

int address_wait_seconds(const struct address *address, enum allowance allowance)
{
    return (int)((rate_wait_ms(&address->rates[allowance], limit_of(address->settings, allowance)) + 999) / 1000);
}

void address_spend(struct address *address, enum allowance allowance, int amount)
{
    rate_spend(&address->rates[allowance], limit_of(address->settings, allowance), amount);
}
