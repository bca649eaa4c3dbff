#include "server/net/address.h"

#include "server/base/clock.h"
#include "server/base/memory.h"
#include "server/base/peer.h"
#include "server/base/rate.h"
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
    struct addresses *registry;
    int connections, replays;
    struct rate rates[ALLOWANCE_COUNT];
    LIST_ENTRY(address) link;
};

struct addresses {
    const struct settings *settings;
    void *tree;
    LIST_HEAD(, address) all;
    int64_t swept_at;
    struct range *bans;
    int ban_count;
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
    if (!addresses)
        return;
    tdestroy(addresses->tree, free);
    free(addresses->bans);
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
            needed |= address->rates[i].full_at_us > now * 1000;
        if (!needed) {
            tdelete(address, &addresses->tree, compare);
            LIST_REMOVE(address, link);
            free(address);
        }
    }
}

void addresses_set_bans(struct addresses *addresses, const char *list)
{
    struct range range;

    addresses->ban_count = 0;
    while (range_list_next(&list, &range)) {
        addresses->bans = require(reallocarray(addresses->bans, (size_t)addresses->ban_count + 1, sizeof range));
        addresses->bans[addresses->ban_count++] = range;
    }
}

bool addresses_bans(const struct addresses *addresses, const struct peer *peer)
{
    for (int i = 0; i < addresses->ban_count; i++)
        if (range_contains(&addresses->bans[i], peer))
            return true;
    return false;
}

static struct source source_of(const struct peer *peer)
{
    bool ipv4 = IN6_IS_ADDR_V4MAPPED(&peer->ip);
    struct source source = {peer->local ? AF_UNIX : ipv4 ? AF_INET : AF_INET6, peer->uid};

    if (!peer->local)
        memcpy(&source.number, peer->ip.s6_addr + (ipv4 ? sizeof source.number : 0), sizeof source.number);
    return source;
}

static struct address *find_or_add(struct addresses *addresses, const struct peer *peer)
{
    struct source source = source_of(peer);
    struct address **found = tfind(&source, &addresses->tree, compare), *address;

    if (found)
        return *found;
    address = allocate(sizeof *address);
    *address = (struct address){.source = source, .registry = addresses};
    require(tsearch(address, &addresses->tree, compare));
    LIST_INSERT_HEAD(&addresses->all, address, link);
    return address;
}

struct address *address_connect_unlimited(struct addresses *addresses, const struct peer *peer)
{
    struct address *address = find_or_add(addresses, peer);

    address->connections++;
    return address;
}

struct address *address_connect(struct addresses *addresses, const struct peer *peer, const char **refusal)
{
    int most = addresses->settings->per_address;
    struct address *address;

    if (addresses_bans(addresses, peer)) {
        *refusal = "Your address is banned from this server.";
        return NULL;
    }
    address = find_or_add(addresses, peer);
    if (most > 0 && address->connections >= most) {
        *refusal = "Too many connections from your address. Close one and try again.";
        return NULL;
    }
    if (address_wait_seconds(address, ALLOW_CONNECTION) > 0) {
        *refusal = "Your address is connecting too often. Wait a moment and try again.";
        return NULL;
    }
    address_spend(address, ALLOW_CONNECTION, 1);
    address->connections++;
    return address;
}

void address_disconnect(struct address *address)
{
    address->connections--;
}

struct addresses *address_registry(const struct address *address)
{
    return address->registry;
}

static struct rate_limit limit_of(const struct settings *settings, enum allowance allowance)
{
    const struct rate_limit limits[ALLOWANCE_COUNT] = {
        [ALLOW_GUEST] = {settings->guests_per_hour, HOUR_MS, settings->guests_per_hour},
        [ALLOW_GAME] = {settings->games_per_hour, HOUR_MS, settings->games_per_hour},
        [ALLOW_GUESS] = {settings->guesses_per_minute, MINUTE_MS, settings->guesses_per_minute},
        [ALLOW_REQUEST] = {settings->requests_per_minute, MINUTE_MS, (settings->requests_per_minute + 5) / 6},
        [ALLOW_CONNECTION] = {settings->connections_per_second, 1000, 10LL * settings->connections_per_second},
    };

    return settings->per_address > 0 ? limits[allowance] : (struct rate_limit){0};
}

int address_wait_seconds(const struct address *address, enum allowance allowance)
{
    return (int)((rate_wait_ms(&address->rates[allowance], limit_of(address->registry->settings, allowance)) + 999) /
                 1000);
}

void address_spend(struct address *address, enum allowance allowance, int amount)
{
    rate_spend(&address->rates[allowance], limit_of(address->registry->settings, allowance), amount);
}

bool address_may_replay(const struct address *address)
{
    const struct settings *settings = address->registry->settings;

    return settings->per_address == 0 || settings->replays == 0 || address->replays < (settings->replays + 3) / 4;
}

void address_note_replay(struct address *address, int change)
{
    address->replays += change;
}
