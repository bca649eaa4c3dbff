/* What a trusted proxy says about its client. */
#ifndef SERVER_WEB_HTTP_FORWARDING_H
#define SERVER_WEB_HTTP_FORWARDING_H

#include "server/base/peer.h"
#include "server/web/http/request.h"

/* Moves `peer` from a proxy to the nearest address that is not one of `proxies`. False if the header is malformed. */
bool forwarding_find_client(const struct web_request *request, const char *proxies, struct peer *peer);

/* Whether every hop from the client to the last proxy was by TLS. */
bool forwarding_is_private(const struct web_request *request);

#endif
