/* Hands a newly accepted socket to whatever speaks its route's protocol, or turns it away in that protocol. */
#ifndef SERVER_NET_RECEPTION_H
#define SERVER_NET_RECEPTION_H

#include <openssl/ssl.h>
#include <sys/socket.h>

struct route;
struct server;

/* Both take over the socket. */
void reception_admit(struct server *server, const struct route *route, SSL_CTX *tls, int socket,
                     const struct sockaddr *peer);
void reception_turn_away(struct server *server, const struct route *route, int socket, const char *reason);

#endif
