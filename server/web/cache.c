#include "server/web/cache.h"

#include "server/base/clock.h"
#include "server/base/memory.h"
#include "server/database/db_reader.h"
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
    struct render_job render_job;
    int64_t begun_at, generation;
    bool ready, displaced;
    LIST_HEAD(, exchange) waiting;
};

/* It changes whenever the database or the list of live games is likely to have. */
static int64_t generation_of(const struct server *server)
{
    return server->counters.commits + server->counters.games_opened;
}

static void release(struct cached *cached)
{
    response_free(&cached->render_job.response);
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
    render_job_run(&CONTAINER_OF(lookup, struct cached, lookup)->render_job, database);
}

static void stop_waiting(struct exchange *exchange)
{
    LIST_REMOVE(exchange, among_waiting);
}

static void on_rendered(struct lookup *lookup)
{
    struct cached *cached = CONTAINER_OF(lookup, struct cached, lookup);
    struct render_job *render_job = &cached->render_job;
    struct exchange *exchange;

    if (!lookup->succeeded) {
        response_free(&render_job->response);
        render_job->response = render_error(render_job->query.resource->pattern, FAULT_UNREADABLE);
    }
    while ((exchange = LIST_FIRST(&cached->waiting))) {
        stop_waiting(exchange);
        exchange_answer(exchange, &render_job->response);
    }
    cached->ready = true;
    if (cached->displaced)
        release(cached);
}

static struct cached *begin(struct server *server, const struct query *query)
{
    struct cached *cached = allocate(sizeof *cached);
    struct render_job *render_job = &cached->render_job;

    cached->lookup = (struct lookup){.run = render, .done = on_rendered};
    cached->begun_at = clock_ms();
    cached->generation = generation_of(server);
    memcpy(&render_job->query, query, sizeof *query);
    render_job->now = time(NULL);
    render_job->rules = (struct table_rules){server->settings.table_length, server->settings.top_players};
    for (enum route_id route = 0; route < ROUTE_COUNT; route++)
        render_job->ports[route] = listeners_port(server->listeners, route);
    render_job->has_mega65 = mega65_is_offered(&server->web->mega65, server);
    if (query->resource->shows_live)
        live_list(server, query->number ? query->number : query->from, query->limit, &render_job->live);
    db_reader_submit(server->db_reader, &cached->lookup);
    return cached;
}

static bool serves(const struct cached *cached, const struct server *server, const struct query *query)
{
    return cached && cached->generation == generation_of(server) && clock_ms() - cached->begun_at < LIFETIME_MS &&
           memcmp((const char *)&cached->render_job.query, (const char *)query, sizeof *query) == 0;
}

void cache_answer(struct cache *cache, struct exchange *exchange, const struct query *query)
{
    static const struct producer producer = {.cancel = stop_waiting};
    struct server *server = exchange->client.server;
    uint8_t hash[crypto_shorthash_BYTES];
    struct cached **slot;

    crypto_shorthash(hash, (const uint8_t *)query, sizeof *query, cache->hash_key);
    slot = &cache->slots[hash[0] % CACHE_SLOTS];
    if (serves(*slot, server, query)) {
        cache->hits++;
    } else if (db_reader_load(server->db_reader) < MOST_LOOKUPS) {
        cache->misses++;
        displace(slot);
        *slot = begin(server, query);
    } else {
        exchange_fail(exchange, FAULT_BUSY);
        return;
    }
    if ((*slot)->ready) {
        exchange_answer(exchange, &(*slot)->render_job.response);
    } else {
        exchange->producer = &producer;
        LIST_INSERT_HEAD(&(*slot)->waiting, exchange, among_waiting);
    }
}
