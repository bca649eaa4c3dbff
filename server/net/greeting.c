#include "server/net/greeting.h"

#include "protocol/cells/encoder.h"
#include "protocol/text.h"
#include "protocol/wire.h"
#include "server/net/listener.h"
#include "server/net/proxy_header.h"
#include <string.h>

#define BYTES(text) text, sizeof(text) - 1

/* The first that fits counts. */
static const struct {
    const char *bytes;
    size_t size;
    enum greeting greeting;
} openings[] = {
    {BYTES("\xff\xfb"), GREETING_TELNET},
    {BYTES("\xff\xfc"), GREETING_TELNET},
    {BYTES("\xff\xfd"), GREETING_TELNET},
    {BYTES("\xff\xfe"), GREETING_TELNET},
    {BYTES("\xff\xfa"), GREETING_TELNET},
    {BYTES("\xff\xf1"), GREETING_TELNET},
    {BYTES("\xff\xf6"), GREETING_TELNET},
    {BYTES(CELLS_MAGIC), GREETING_CELLS},
    {BYTES("\x16\x03"), GREETING_TLS},
    {BYTES("SSH-"), GREETING_SSH},
    {BYTES(PROXY_V1_MAGIC), GREETING_PROXY},
    {BYTES(PROXY_V2_MAGIC), GREETING_PROXY},
    {BYTES("PRI * "), GREETING_HTTP2},
    {BYTES("GET "), GREETING_HTTP},
    {BYTES("HEAD "), GREETING_HTTP},
    {BYTES("POST "), GREETING_HTTP},
    {BYTES("PUT "), GREETING_HTTP},
    {BYTES("PATCH "), GREETING_HTTP},
    {BYTES("DELETE "), GREETING_HTTP},
    {BYTES("CONNECT "), GREETING_HTTP},
    {BYTES("TRACE "), GREETING_HTTP},
    {BYTES("PROPFIND "), GREETING_HTTP},
    {BYTES("OPTIONS /"), GREETING_HTTP}, /* The word alone is also a choice in the lobby. */
    {BYTES("OPTIONS *"), GREETING_HTTP},
    {BYTES("EHLO "), GREETING_UNSERVED}, /* SMTP. */
    {BYTES("HELO "), GREETING_UNSERVED},
    {BYTES("*1\r\n$"), GREETING_UNSERVED},      /* Redis. */
    {BYTES("\x03\x00\x00"), GREETING_UNSERVED}, /* Remote Desktop. */
    {BYTES("\x04\x01"), GREETING_UNSERVED},     /* SOCKS. */
    {BYTES("\x05\x01"), GREETING_UNSERVED},
    {BYTES("\x05\x02"), GREETING_UNSERVED},
    {BYTES("\x00\x00\x00\x08"), GREETING_UNSERVED}, /* PostgreSQL. */
};

static bool first_line_has(const uint8_t *bytes, size_t size, const char *text)
{
    const uint8_t *end = memchr(bytes, '\n', size);

    return memmem(bytes, end ? (size_t)(end - bytes) : size, text, strlen(text)) != NULL;
}

/* HTTP's methods are not a closed list. Any is a word in capitals, then a path. */
static enum greeting identify_request(const uint8_t *bytes, size_t size)
{
    enum { SHORTEST_METHOD = 3 };
    size_t length = 0;

    if (first_line_has(bytes, size, " HTTP/"))
        return GREETING_HTTP;
    if (first_line_has(bytes, size, " RTSP/") || first_line_has(bytes, size, " SIP/"))
        return GREETING_UNSERVED;
    while (length < size && bytes[length] >= 'A' && bytes[length] <= 'Z')
        length++;
    if (length < SHORTEST_METHOD || memcmp(bytes + length, " /", MIN(size - length, 2)) != 0)
        return GREETING_NONE;
    if (size >= length + 2)
        return GREETING_HTTP;
    return size < GREETING_SIZE ? GREETING_UNFINISHED : GREETING_NONE;
}

enum greeting greeting_identify(const uint8_t *bytes, size_t size)
{
    for (int i = 0; i < COUNT_OF(openings); i++)
        if (memcmp(bytes, openings[i].bytes, MIN(size, openings[i].size)) == 0)
            return size < openings[i].size ? GREETING_UNFINISHED : openings[i].greeting;
    return identify_request(bytes, size);
}

static bool is_http(const struct route *route)
{
    return route->speaks == SPEAKS_HTTP || route->speaks == SPEAKS_METRICS;
}

bool greeting_suits(enum greeting greeting, const struct route *route)
{
    switch (greeting) {
    case GREETING_NONE:
    case GREETING_UNFINISHED:
        return true;
    case GREETING_TELNET:
        return route->terminal != NULL;
    case GREETING_CELLS:
        return route->speaks == SPEAKS_CELLS;
    case GREETING_HTTP:
        return is_http(route);
    default:
        return false;
    }
}

/* The routes that speak one protocol. */
struct route_pair {
    const char *what;
    enum route_id plain, tls;
};

static struct route_pair pair_for(enum greeting greeting, const struct route *route)
{
    bool tells_protocol = greeting >= GREETING_TELNET && greeting <= GREETING_HTTP2;

    if (tells_protocol ? greeting == GREETING_CELLS : route->speaks == SPEAKS_CELLS)
        return (struct route_pair){"cells", ROUTE_CELLS, ROUTE_CELLS_TLS};
    if (tells_protocol ? greeting != GREETING_TELNET : is_http(route))
        return (struct route_pair){"HTTP/1.1", ROUTE_HTTP, ROUTE_HTTPS};
    return (struct route_pair){"telnet", ROUTE_TELNET, ROUTE_TLS};
}

static void advise(struct route_pair pair, bool wants_tls, const struct listeners *listeners, char *text, size_t size)
{
    int plain = listeners_port(listeners, pair.plain), tls = listeners_port(listeners, pair.tls);

    if (tls && (wants_tls || !plain))
        text_append(text, size, "For %s inside TLS, use port %d.", pair.what, tls);
    else if (plain)
        text_append(text, size, "For %s%s, use port %d.", pair.what, wants_tls ? " without TLS" : "", plain);
    else
        text_append(text, size, "No port is open for %s.", pair.what);
}

static void write_line(enum greeting greeting, bool encrypted, const struct route *route,
                       const struct listeners *listeners, char *line, size_t size)
{
    if (greeting == GREETING_PROXY)
        snprintf(line, size, "You are not in listen.proxies. ");
    else if (is_http(route) && greeting != GREETING_HTTP && greeting != GREETING_HTTP2)
        snprintf(line, size, "That is not an HTTP request. ");
    else
        snprintf(line, size, "This is Rogue's %s port%s. ", route->name, greeting == GREETING_SSH ? ", not SSH" : "");
    advise(pair_for(greeting, route), encrypted || greeting == GREETING_TLS, listeners, line, size);
}

void greeting_write_refusal(enum greeting greeting, bool encrypted, const struct route *route,
                            const struct listeners *listeners, struct wire *out)
{
    char line[GREETING_REFUSAL_SIZE / 2], text[GREETING_REFUSAL_SIZE];
    bool has_begun = route->tls == encrypted; /* The route's own protocol has, and may have sent a screen. */

    write_line(greeting, encrypted, route, listeners, line, sizeof line);
    if (route->speaks == SPEAKS_CELLS && has_begun) {
        cells_encode_goodbye(out, CELLS_GOODBYE_REFUSED, line);
        return;
    }
    if (is_http(route))
        snprintf(text, sizeof text,
                 "HTTP/1.1 400 Bad Request\r\nContent-Type: text/plain\r\nContent-Length: %zu\r\n"
                 "Connection: close\r\n\r\n%s\n",
                 strlen(line) + 1, line);
    else
        snprintf(text, sizeof text, "%s%s\r\n", has_begun ? "\r\n" : "", line);
    wire_put(out, text, strlen(text));
}
