/* What the server prints as it starts: a line to paste for each way in. */
#ifndef SERVER_NET_STARTUP_MESSAGE_H
#define SERVER_NET_STARTUP_MESSAGE_H

#include "server/base/route.h"
#include <stdio.h>

struct tls;

/* `host` may be the address that stands for all of them. A line for loopback names no client that is not here. */
void startup_message_print_route(FILE *out, const struct route *route, const char *host, int port, bool loopback);
void startup_message_print_local(FILE *out, const struct settings *settings);
/* `tls` may be NULL. */
void startup_message_print_notes(FILE *out, const struct tls *tls, bool public);

#endif
