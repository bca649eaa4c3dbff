/* Hands each new socket to whatever speaks its route's protocol, or refuses it in that protocol. */
#ifndef SERVER_APP_ACCEPT_H
#define SERVER_APP_ACCEPT_H

#include "server/net/listener.h"

/* Their owner is the server. */
extern const struct listener_events accept_events;

#endif
