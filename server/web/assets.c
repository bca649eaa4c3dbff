#include "server/web/assets.h"

#include "server/web/http/exchange.h"
#include "server/web/render_job.h"
#include <string.h>

const struct asset *assets_find(const char *name)
{
    for (const struct asset *asset = assets; asset->name; asset++)
        if (strcmp(asset->name, name) == 0)
            return asset;
    return NULL;
}

static void serve(struct exchange *exchange, const char *name, bool immutable)
{
    const struct asset *asset = assets_find(name);

    if (!asset) {
        exchange_answer_and_free(exchange, response_plain(FAULT_NOT_FOUND));
        return;
    }
    exchange_begin(exchange, &(struct response){HTTP_STATUS_OK, asset->type, .immutable = immutable},
                   (int64_t)asset->size);
    exchange_write_static(exchange, asset->bytes, asset->size);
    exchange_finish(exchange);
}

void assets_serve(struct exchange *exchange, const struct query *query)
{
    serve(exchange, query->name, query->number == assets_edition);
}

void assets_serve_robots(struct exchange *exchange, const struct query *query)
{
    (void)query;
    serve(exchange, "robots.txt", false);
}
