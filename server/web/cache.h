/* Answers that were made lately, or are being made. One lasts until something changes, and a second at most. */
#ifndef SERVER_WEB_CACHE_H
#define SERVER_WEB_CACHE_H

#include "server/base/events.h"
#include "server/web/render_job.h"
#include <sodium/crypto_shorthash.h>

struct exchange;

enum { CACHE_SLOTS = 64 };

struct cache {
    uint8_t hash_key[crypto_shorthash_KEYBYTES];
    struct cached *slots[CACHE_SLOTS];
    struct subscriber subscriber;
    int64_t hits, misses; /* For the metrics. */
};

void cache_init(struct cache *cache, struct events *events);
void cache_clear(struct cache *cache);

/* Answers now or later. */
void cache_answer(struct exchange *exchange, const struct query *query);

#endif
