#include "server/web/cache.h"

#include "server/core/clock.h"
#include "server/core/library.h"
#include "server/core/memory.h"
#include "server/net/listener.h"
#include "server/server.h"
#include "server/web/router.h"
#include "server/web/site.h"
#include <sodium/randombytes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { LIFETIME_MS = 1000, MOST_LOOKUPS = 512 };

struct cached {
    struct lookup lookup;
    struct draft draft;
    int64_t begun_at, generation;
    bool ready, displaced;
    LIST_HEAD(, exchange) waiting;
};

/* It changes whenever the database or the list of live games is likely to have. */
static int64_t generation_of(const struct server *server)
{
    return server->tally.commits + server->tally.games_opened;
}

static void release(struct cached *cached)
{
    response_free(&cached->draft.response);
    free(cached);
}

static void displace(struct cached **slot)
{
    if (*slot && (*slot)->ready)
        release(*slot);
    else if (*slot)
        (*slot)->displaced = true;
    *slot = NULL;
}

void cache_init(struct cache *cache)
{
    randombytes_buf(cache->hash_key, sizeof cache->hash_key);
}

void cache_clear(struct cache *cache)
{
    for (int i = 0; i < CACHE_SLOTS; i++)
        displace(&cache->slots[i]);
}

static void render(struct lookup *lookup, struct database *database)
{
    draft_render(&CONTAINER_OF(lookup, struct cached, lookup)->draft, database);
}

static void stop_waiting(struct exchange *exchange)
{
    LIST_REMOVE(exchange, among_waiting);
}

static void on_rendered(struct lookup *lookup)
{
    struct cached *cached = CONTAINER_OF(lookup, struct cached, lookup);
    struct draft *draft = &cached->draft;
    struct exchange *exchange;

    if (!lookup->succeeded) {
        response_free(&draft->response);
        draft->response = draft_complaint(draft->inquiry.resource->pattern, FAULT_UNREADABLE);
    }
    while ((exchange = LIST_FIRST(&cached->waiting))) {
        stop_waiting(exchange);
        exchange_answer(exchange, &draft->response);
    }
    cached->ready = true;
    if (cached->displaced)
        release(cached);
}

static struct cached *begin(struct server *server, const struct inquiry *inquiry)
{
    struct cached *cached = allocate(sizeof *cached);
    struct draft *draft = &cached->draft;

    cached->lookup = (struct lookup){.run = render, .done = on_rendered};
    cached->begun_at = clock_ms();
    cached->generation = generation_of(server);
    memcpy(&draft->inquiry, inquiry, sizeof *inquiry);
    draft->now = time(NULL);
    draft->rules = (struct table_rules){server->settings.table_length, server->settings.top_players};
    for (enum route_id route = 0; route < ROUTE_COUNT; route++)
        draft->ports[route] = listeners_port(server->listeners, route);
    draft->has_mega65 = mega65_is_offered(&server->web->mega65, server);
    if (inquiry->resource->shows_live)
        live_list(server, inquiry->number ? inquiry->number : inquiry->from, inquiry->limit, &draft->live);
    library_submit(server->library, &cached->lookup);
    return cached;
}

static bool serves(const struct cached *cached, const struct server *server, const struct inquiry *inquiry)
{
    return cached && cached->generation == generation_of(server) && clock_ms() - cached->begun_at < LIFETIME_MS &&
           memcmp((const char *)&cached->draft.inquiry, (const char *)inquiry, sizeof *inquiry) == 0;
}

void cache_answer(struct cache *cache, struct exchange *exchange, const struct inquiry *inquiry)
{
    static const struct supplier supplier = {.abandon = stop_waiting};
    struct server *server = exchange->client.server;
    uint8_t hash[crypto_shorthash_BYTES];
    struct cached **slot;

    crypto_shorthash(hash, (const uint8_t *)inquiry, sizeof *inquiry, cache->hash_key);
    slot = &cache->slots[hash[0] % CACHE_SLOTS];
    if (serves(*slot, server, inquiry)) {
        cache->hits++;
    } else if (library_load(server->library) < MOST_LOOKUPS) {
        cache->misses++;
        displace(slot);
        *slot = begin(server, inquiry);
    } else {
        exchange_fail(exchange, FAULT_BUSY);
        return;
    }
    if ((*slot)->ready) {
        exchange_answer(exchange, &(*slot)->draft.response);
    } else {
        exchange->supplier = &supplier;
        LIST_INSERT_HEAD(&(*slot)->waiting, exchange, among_waiting);
    }
}
