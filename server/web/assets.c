#include "server/web/assets.h"

#include "server/web/draft.h"
#include "server/web/http/exchange.h"
#include <string.h>

static void serve(struct exchange *exchange, const char *name, bool immutable)
{
    for (const struct asset *asset = assets; asset->name; asset++)
        if (strcmp(asset->name, name) == 0) {
            exchange_begin(exchange, &(struct response){HTTP_STATUS_OK, asset->type, .immutable = immutable},
                           (int64_t)asset->size);
            exchange_lend(exchange, asset->bytes, asset->size);
            exchange_finish(exchange);
            return;
        }
    exchange_give(exchange, response_plain(FAULT_NOT_FOUND));
}

void assets_serve(struct exchange *exchange, const struct inquiry *inquiry)
{
    serve(exchange, inquiry->name, inquiry->number == assets_edition);
}

void assets_serve_robots(struct exchange *exchange, const struct inquiry *inquiry)
{
    (void)inquiry;
    serve(exchange, "robots.txt", false);
}
