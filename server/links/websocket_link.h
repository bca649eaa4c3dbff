/* The cells protocol inside a WebSocket. A replay's position and controls go beside it, as JSON in text messages. */
#ifndef SERVER_LINKS_WEBSOCKET_LINK_H
#define SERVER_LINKS_WEBSOCKET_LINK_H

#include <stdint.h>

struct exchange;

enum socket_purpose { SOCKET_NONE, SOCKET_PLAY, SOCKET_WATCH, SOCKET_REPLAY };

/* Turns the exchange into a session, or refuses its request. `game` is the number of the one to watch or replay. */
void websocket_link_accept(struct exchange *exchange, enum socket_purpose purpose, int64_t game);

#endif
