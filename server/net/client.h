/* Who is at the other end of a newly accepted socket. */
#ifndef SERVER_NET_CLIENT_H
#define SERVER_NET_CLIENT_H

#include "server/base/peer.h"
#include <openssl/types.h>

struct client {
    int socket;
    const struct route *route;
    struct listeners *listeners; /* That accepted it. */
    SSL_CTX *tls;                /* NULL on a plain route. */
    bool private;                /* No one on the way can read it. */
    struct peer peer;
    struct address *address; /* Once it has been counted as a connection from there. */
};

#endif
