#include "server/base/route.h"

#include "protocol/terminal/terminal.h"
#include <string.h>

const struct route routes[ROUTE_COUNT] = {
    {"telnet", 2323, SPEAKS_TELNET, false, &terminal_ansi, "telnet"},
    {"tls", 9992, SPEAKS_TELNET, true, &terminal_ansi, "telnet inside TLS"},
    {"raw", 2300, SPEAKS_RAW, false, &terminal_ansi, "modems and serial terminals: no telnet commands"},
    {"petscii40", 6400, SPEAKS_RAW, false, &terminal_petscii40, "PETSCII in 40 columns (C64)"},
    {"petscii80", 6480, SPEAKS_RAW, false, &terminal_petscii80, "PETSCII in 80 columns (C128, MEGA65)"},
    {"cells", 6510, SPEAKS_CELLS, false, NULL, "the MEGA65 client, and bots"},
    {"cells-tls", 6511, SPEAKS_CELLS, true, NULL, "the cells protocol inside TLS"},
    {"http", 8080, SPEAKS_HTTP, false, NULL, "rankings, replays and play in a browser"},
    {"https", 8443, SPEAKS_HTTP, true, NULL, "the same site inside TLS"},
    {"metrics", 9326, SPEAKS_METRICS, false, NULL, "Prometheus; --public leaves it on loopback"},
};

const char *route_instruction(const struct route *route, const char *host, int port, char line[static INSTRUCTION_SIZE])
{
    const char *before = route->terminal ? "atdt" : route->tls ? "rogue " : "", *after = "";

    if (route->speaks == SPEAKS_HTTP || route->speaks == SPEAKS_METRICS) {
        before = route->tls ? "https://" : "http://";
        after = route->speaks == SPEAKS_METRICS ? "/metrics" : "/";
    }
    if (route->speaks == SPEAKS_TELNET)
        snprintf(line, INSTRUCTION_SIZE, "%s %s %d", route->tls ? "telnet-ssl -z ssl" : "telnet", host, port);
    else if (route->terminal && !route->terminal->petscii)
        snprintf(line, INSTRUCTION_SIZE, "nc %s %d", host, port);
    else
        snprintf(line, INSTRUCTION_SIZE, strchr(host, ':') ? "%s[%s]:%d%s" : "%s%s:%d%s", before, host, port, after);
    return line;
}
