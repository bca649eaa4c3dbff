#include "server/net/address.h"

#include "protocol/common.h"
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
enum { HOME_PREFIX_BYTES = 7, SITE_PREFIX_BYTES = 6, SITE_SHARES = 4 };
enum { MEGABYTE = 1000 * 1000, REPLAY_BURST_SECONDS = 50 };

struct address {
    struct source {
        enum { SOURCE_USER, SOURCE_IPV4, SOURCE_IPV6, SOURCE_IPV6_SITE } kind;
        uint8_t bytes[8];
    } source; /* First, since the tree compares it. */
    struct addresses *registry;
    struct address *site; /* Of an IPv6 address, which holds it. */
    int holders, connections, replays;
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
        bool needed = address->connections > 0 || address->holders > 0;

        next = LIST_NEXT(address, link);
        for (int i = 0; i < ALLOWANCE_COUNT; i++)
            needed |= address->rates[i].full_at_us > now * 1000;
        if (!needed) {
            address_release(address->site);
            tdelete(address, &addresses->tree, compare);
            LIST_REMOVE(address, link);
            free(address);
        }
    }
}

void addresses_set_bans(struct addresses *addresses, const char *list)
{
    addresses->ban_count = 0;
    addresses_add_bans(addresses, list);
}

void addresses_add_bans(struct addresses *addresses, const char *list)
{
    struct range range;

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

static struct address *find_source(struct addresses *addresses, int kind, const void *bytes, size_t size)
{
    struct source source = {.kind = kind};
    struct address **found, *address;

    memcpy(source.bytes, bytes, size);
    found = tfind(&source, &addresses->tree, compare);
    if (found)
        return *found;
    address = allocate(sizeof *address);
    *address = (struct address){.source = source, .registry = addresses};
    require(tsearch(address, &addresses->tree, compare));
    LIST_INSERT_HEAD(&addresses->all, address, link);
    return address;
}

static struct address *find_or_add(struct addresses *addresses, const struct peer *peer)
{
    struct address *address;

    if (peer->local)
        return find_source(addresses, SOURCE_USER, &peer->uid, sizeof peer->uid);
    if (IN6_IS_ADDR_V4MAPPED(&peer->ip))
        return find_source(addresses, SOURCE_IPV4, &peer->ip.s6_addr32[3], sizeof(struct in_addr));
    address = find_source(addresses, SOURCE_IPV6, &peer->ip, HOME_PREFIX_BYTES);
    if (!address->site)
        address->site = address_hold(find_source(addresses, SOURCE_IPV6_SITE, &peer->ip, SITE_PREFIX_BYTES));
    return address;
}

/* How many times the limits of one address it has. */
static int64_t shares_of(const struct address *address)
{
    return address->source.kind == SOURCE_IPV6_SITE ? SITE_SHARES : 1;
}

static void count_connection(struct address *address, int change)
{
    for (; address; address = address->site)
        address->connections += change;
}

static bool has_most_connections(const struct address *address)
{
    int most = address->registry->settings->per_address;

    for (; address && most > 0; address = address->site)
        if (address->connections >= most * shares_of(address))
            return true;
    return false;
}

struct address *address_connect_unlimited(struct addresses *addresses, const struct peer *peer)
{
    struct address *address = find_or_add(addresses, peer);

    count_connection(address, 1);
    return address;
}

struct address *address_connect(struct addresses *addresses, const struct peer *peer, const char **refusal)
{
    struct address *address;

    if (addresses_bans(addresses, peer)) {
        *refusal = "Your address is banned from this server.";
        return NULL;
    }
    address = find_or_add(addresses, peer);
    if (has_most_connections(address)) {
        *refusal = "Too many connections from your address. Close one and try again.";
        return NULL;
    }
    if (address_wait_seconds(address, ALLOW_CONNECTION) > 0) {
        *refusal = "Your address is connecting too often. Wait a moment and try again.";
        return NULL;
    }
    address_spend(address, ALLOW_CONNECTION, 1);
    count_connection(address, 1);
    return address;
}

void address_disconnect(struct address *address)
{
    count_connection(address, -1);
}

struct addresses *address_registry(const struct address *address)
{
    return address->registry;
}

struct address *address_hold(struct address *address)
{
    if (address)
        address->holders++;
    return address;
}

void address_release(struct address *address)
{
    if (address)
        address->holders--;
}

static struct rate_limit limit_of(const struct address *address, enum allowance allowance)
{
    const struct settings *settings = address->registry->settings;
    /* No hour may see more than the setting, so the burst, and a margin for going into debt, come out of the rate. */
    int64_t bytes = (int64_t)settings->megabytes_per_hour * MEGABYTE;
    int64_t replay_us = (int64_t)settings->replay_ms_per_second * 1000;
    const struct rate_limit limits[ALLOWANCE_COUNT] = {
        [ALLOW_GUEST] = {settings->guests_per_hour, HOUR_MS, settings->guests_per_hour},
        [ALLOW_GAME] = {settings->games_per_hour, HOUR_MS, settings->games_per_hour},
        [ALLOW_GUESS] = {settings->guesses_per_minute, MINUTE_MS, settings->guesses_per_minute},
        [ALLOW_WRONG_KEY] = {settings->guesses_per_minute, MINUTE_MS, settings->guesses_per_minute},
        [ALLOW_HASH] = {settings->passwords_per_minute, MINUTE_MS, (settings->passwords_per_minute + 5) / 6},
        [ALLOW_REQUEST] = {settings->requests_per_minute, MINUTE_MS, (settings->requests_per_minute + 5) / 6},
        [ALLOW_CONNECTION] = {settings->connections_per_second, 1000, 10LL * settings->connections_per_second},
        [ALLOW_STORED_BYTES] = {bytes * 85 / 100, HOUR_MS, bytes * 10 / 100},
        [ALLOW_REPLAY_MICROSECONDS] = {replay_us, 1000, replay_us * REPLAY_BURST_SECONDS},
    };
    struct rate_limit limit = settings->per_address > 0 ? limits[allowance] : (struct rate_limit){0};

    return (struct rate_limit){limit.count * shares_of(address), limit.period_ms, limit.burst * shares_of(address)};
}

int64_t address_wait_ms(const struct address *address, enum allowance allowance)
{
    int64_t longest = 0;

    for (; address; address = address->site) {
        int64_t wait = rate_wait_ms(&address->rates[allowance], limit_of(address, allowance));

        longest = MAX(longest, wait);
    }
    return longest;
}

int address_wait_seconds(const struct address *address, enum allowance allowance)
{
    return (int)((address_wait_ms(address, allowance) + 999) / 1000);
}

void address_spend(struct address *address, enum allowance allowance, int amount)
{
    for (; address; address = address->site)
        rate_spend(&address->rates[allowance], limit_of(address, allowance), amount);
}

bool address_spent_less(const struct address *first, const struct address *second, enum allowance allowance)
{
    return first->rates[allowance].full_at_us < second->rates[allowance].full_at_us;
}

/* One address may have a quarter of the replays, and a site half. */
bool address_may_replay(const struct address *address)
{
    const struct settings *settings = address->registry->settings;

    if (settings->per_address == 0 || settings->replays == 0)
        return true;
    return address->replays < (settings->replays + 3) / 4 &&
           (!address->site || address->site->replays < (settings->replays + 1) / 2);
}

void address_note_replay(struct address *address, int change)
{
    for (; address; address = address->site)
        address->replays += change;
}
