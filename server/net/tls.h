/* The server's certificate. */
#ifndef SERVER_NET_TLS_H
#define SERVER_NET_TLS_H

#include "server/base/settings.h"
#include <openssl/ssl.h>

enum { FINGERPRINT_SIZE = 3 * 32 };

/* With none in the settings it uses tls.pem in the working directory, which it makes if need be. Logs a failure. */
SSL_CTX *tls_open(const struct settings *settings);

/* Whether the certificate that the settings name, if any, can be used. */
bool tls_check(const struct settings *settings);

/* SHA-256, as colon-separated hex. */
void tls_fingerprint(SSL_CTX *context, char text[static FINGERPRINT_SIZE]);

#endif
