#include "server/web/cache.h"

#include "server/base/clock.h"
#include "server/base/memory.h"
#include "server/base/table_rules.h"
#include "server/database/storage.h"
#include "server/net/listener.h"
#include "server/web/old_games.h"
#include "server/web/router.h"
#include "server/web/web.h"
#include <sodium/randombytes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { LIFETIME_MS = 1000, MOST_RENDERS_WAITING = 512 };

struct cached {
    struct job job;
    struct render_job render;
    int64_t begun_at;
    bool ready, displaced;
    LIST_HEAD(, exchange) waiting;
};

static void release(struct cached *cached)
{
    response_free(&cached->render.response);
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

void cache_clear(struct cache *cache)
{
    for (int i = 0; i < CACHE_SLOTS; i++)
        displace(&cache->slots[i]);
}

static void on_event(struct subscriber *subscriber, const struct server_event *event)
{
    if (event->type == ON_STORAGE_COMMITTED || event->type == ON_GAME_OPENED)
        cache_clear(CONTAINER_OF(subscriber, struct cache, subscriber));
}

void cache_init(struct cache *cache, struct events *events)
{
    randombytes_buf(cache->hash_key, sizeof cache->hash_key);
    events_subscribe(events, &cache->subscriber, on_event);
}

static void run(struct job *job, struct database *database)
{
    render_job_run(&CONTAINER_OF(job, struct cached, job)->render, database);
}

static void stop_waiting(struct exchange *exchange)
{
    LIST_REMOVE(exchange, among_waiting);
}

static void answer(struct exchange *exchange, const struct render_job *render)
{
    if (render->lacks_recap)
        old_games_answer(exchange, render);
    else
        exchange_answer(exchange, &render->response);
}

static void on_rendered(struct job *job)
{
    struct cached *cached = CONTAINER_OF(job, struct cached, job);
    struct render_job *render = &cached->render;

    if (!job->succeeded)
        render_job_fail(render);
    while (!LIST_EMPTY(&cached->waiting)) {
        struct exchange *exchange = LIST_FIRST(&cached->waiting);

        stop_waiting(exchange);
        answer(exchange, render);
    }
    cached->ready = true;
    if (cached->displaced)
        release(cached);
}

static struct cached *begin(struct web *web, const struct query *query)
{
    struct cached *cached = allocate(sizeof *cached);
    struct render_job *render = &cached->render;

    cached->job = (struct job){.run = run, .done = on_rendered};
    cached->begun_at = clock_ms();

    memcpy(&render->query, query, sizeof *query);
    render->now = time(NULL);
    render->club = web->runtime->settings.club;
    render->rules = table_rules_of(&web->runtime->settings);
    for (enum route_id route = 0; route < ROUTE_COUNT; route++)
        render->ports[route] = listeners_port(web->listeners, route);
    render->has_mega65 = mega65_is_offered(web);
    text_copy(render->ssh_user, sizeof render->ssh_user, web->runtime->settings.gateway_user);
    old_games_recall(web->old_games, render);
    if (query->resource->shows_live)
        live_list(web->games, query->number ? query->number : query->from, query->limit, &render->live);
    db_reader_submit(web->storage->bulk_reader, &cached->job);
    return cached;
}

/* An answer that lacked its recap is made afresh, since that may be known by now. */
static bool serves(const struct cached *cached, const struct query *query)
{
    if (!cached || (cached->ready && cached->render.lacks_recap))
        return false;
    return clock_ms() - cached->begun_at < LIFETIME_MS &&
           memcmp((const char *)&cached->render.query, (const char *)query, sizeof *query) == 0;
}

void cache_answer(struct exchange *exchange, const struct query *query)
{
    static const struct producer producer = {.cancel = stop_waiting};
    struct web *web = web_of(exchange);
    struct cache *cache = &web->cache;
    uint8_t hash[crypto_shorthash_BYTES];
    struct cached **slot;

    crypto_shorthash(hash, (const uint8_t *)query, sizeof *query, cache->hash_key);
    slot = &cache->slots[hash[0] % CACHE_SLOTS];
    if (serves(*slot, query)) {
        cache->hits++;
    } else if (db_reader_load(web->storage->bulk_reader) < MOST_RENDERS_WAITING) {
        cache->misses++;
        displace(slot);
        *slot = begin(web, query);
    } else {
        exchange_fail(exchange, FAULT_BUSY);
        return;
    }
    if ((*slot)->ready) {
        answer(exchange, &(*slot)->render);
    } else {
        exchange->producer = &producer;
        LIST_INSERT_HEAD(&(*slot)->waiting, exchange, among_waiting);
    }
}
