/* The header of HAProxy's PROXY protocol, versions 1 and 2, in which a proxy says who its client is. */
#ifndef SERVER_NET_PROXY_HEADER_H
#define SERVER_NET_PROXY_HEADER_H

#include "server/base/peer.h"
#include <stdint.h>

#define PROXY_V1_MAGIC "PROXY "
#define PROXY_V2_MAGIC "\r\n\r\n\0\r\nQUIT\n"

enum { PROXY_HEADER_MAX_SIZE = 4096 };
enum { PROXY_HEADER_UNFINISHED = 0, PROXY_HEADER_ABSENT = -1, PROXY_HEADER_MALFORMED = -2 };

/* Returns its size, or one of those. A header that names no client, as a health check's does, leaves `peer` alone. */
int proxy_header_parse(const uint8_t *bytes, size_t size, struct peer *peer);

#endif
