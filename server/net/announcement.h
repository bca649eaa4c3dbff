/* What the server prints as it starts: a line to paste for each way in. */
#ifndef SERVER_NET_ANNOUNCEMENT_H
#define SERVER_NET_ANNOUNCEMENT_H

#include "server/net/route.h"
#include <openssl/ssl.h>

/* `host` may be the address that stands for all of them. */
void announcement_print_route(FILE *out, const struct route *route, const char *host, int port);
void announcement_print_local(FILE *out, const struct settings *settings);
/* `tls` may be NULL. */
void announcement_print_notes(FILE *out, SSL_CTX *tls, bool public);

#endif
