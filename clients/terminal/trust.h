/* Whether a server is the one that the player means. */
#ifndef CLIENTS_TERMINAL_TRUST_H
#define CLIENTS_TERMINAL_TRUST_H

#include <openssl/ssl.h>
#include <stdbool.h>

struct destination;

/* A client that will check the certificate against the system's authorities and the host. NULL if out of memory. */
SSL *trust_new_client(const struct destination *server);

/* For after the handshake, and before anything is sent. Pins what it accepts, and explains what it refuses. */
bool trust_accepts(const struct destination *server, const SSL *tls);

#endif
