/* The parts of the web site. */
#ifndef SERVER_WEB_SITE_H
#define SERVER_WEB_SITE_H

#include "server/web/cache.h"
#include "server/web/downloads/mega65.h"
#include "server/web/http/exchange.h"

struct web {
    struct server *server;
    struct exchanges exchanges;
    struct cache cache;
    struct mega65_files mega65;
};

#endif
