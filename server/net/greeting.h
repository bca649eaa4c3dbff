/* Tells protocols apart by the first bytes that a client sends, so that one on the wrong port can be told the right
 * one. */
#ifndef SERVER_NET_GREETING_H
#define SERVER_NET_GREETING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct listeners;
struct route;
struct wire;

enum greeting {
    GREETING_NONE,       /* Keys, or nothing that is known. */
    GREETING_UNFINISHED, /* The start of one. It is shorter than GREETING_SIZE. */
    GREETING_TELNET,
    GREETING_CELLS,
    GREETING_HTTP,
    GREETING_HTTP2,
    GREETING_TLS,
    GREETING_SSH,
    GREETING_PROXY,
    GREETING_UNSERVED, /* Of a protocol that the server has no port for. */
};
enum { GREETING_SIZE = 16, GREETING_REFUSAL_SIZE = 320 };

enum greeting greeting_identify(const uint8_t *bytes, size_t size);

/* Whether a client that opens so is to be served by the route, once any TLS has been taken off. */
bool greeting_suits(enum greeting greeting, const struct route *route);

/* A line that names the right port, in the route's own protocol. `encrypted` is whether it came inside TLS. */
void greeting_write_refusal(enum greeting greeting, bool encrypted, const struct route *route,
                            const struct listeners *listeners, struct wire *out);

#endif
