/* The arithmetic of TLS handshakes, on a thread. One can take milliseconds, which every player would wait for. */
#ifndef SERVER_NET_HANDSHAKE_H
#define SERVER_NET_HANDSHAKE_H

#include <openssl/ssl.h>

struct worker;

/* `fault` is as from SSL_get_error(): SSL_ERROR_NONE once the handshake is whole. */
typedef void handshake_paused(void *owner, int fault);

/* Takes it as far as its socket allows without waiting. Until `paused` is called, `tls` and its socket are the
 * thread's. */
void handshake_continue(struct worker *worker, SSL *tls, handshake_paused *paused, void *owner);

#endif
