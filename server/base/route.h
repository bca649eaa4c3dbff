/* The routes into the server. */
#ifndef SERVER_BASE_ROUTE_H
#define SERVER_BASE_ROUTE_H

#include "server/base/settings.h"

struct route {
    const char *name; /* Of its flag. */
    int port;
    enum { SPEAKS_TELNET, SPEAKS_RAW, SPEAKS_CELLS, SPEAKS_HTTP, SPEAKS_METRICS, SPEAKS_CONTROL } speaks;
    bool tls;
    const struct terminal *terminal; /* Unless the client names another. */
    const char *help;
};
extern const struct route routes[ROUTE_COUNT];

/* What to type to connect by that route. Returns `line`. */
enum { INSTRUCTION_SIZE = 320 };
const char *route_instruction(const struct route *route, const char *host, int port,
                              char line[static INSTRUCTION_SIZE]);

#endif
