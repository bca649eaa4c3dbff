/* The cells protocol inside a WebSocket. A replay's position and controls go beside it, as JSON in text messages. */
#ifndef SERVER_LINKS_WEBSOCKET_LINK_H
#define SERVER_LINKS_WEBSOCKET_LINK_H

#include <stdint.h>

struct client;
struct connection;
struct lobby;

enum socket_purpose {
    SOCKET_NONE,
    SOCKET_PLAY,
    SOCKET_WATCH_GAME,
    SOCKET_WATCH_PLAYER,
    SOCKET_WATCH_DEEPEST,
    SOCKET_REPLAY
};

/* Takes over a connection whose handshake has been answered. `game` or `name` says what to watch or replay. */
void websocket_link_accept(struct lobby *lobby, const struct client *client, struct connection *open,
                           enum socket_purpose purpose, int64_t game, const char *name);

#endif
