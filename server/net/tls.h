/* What the server's TLS connections are set up from. */
#ifndef SERVER_NET_TLS_H
#define SERVER_NET_TLS_H

#include "server/base/route.h"
#include "server/base/settings.h"
#include <openssl/ssl.h>

struct tls;

/* With no certificate in the settings it uses the self-signed one. Logs a failure, and returns NULL. */
struct tls *tls_open(const struct settings *settings);
/* Each connection has a hold of its own on its context. */
void tls_free(struct tls *tls);

/* Whether the certificate that the settings name, if any, can be used. */
bool tls_check(const struct settings *settings);

SSL_CTX *tls_context(const struct tls *tls, const struct route *route);

/* Whether the self-signed certificate is due, which tls_open() would see to. True at most once an hour. */
bool tls_take_renewal(struct tls *tls);

void tls_print_fingerprints(const struct tls *tls, FILE *out);

#endif
