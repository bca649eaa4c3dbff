/* Opens a stream to a server. It blocks, so call it only while the terminal is not raw and Ctrl-C works. */
#ifndef CLIENTS_TERMINAL_CONNECT_H
#define CLIENTS_TERMINAL_CONNECT_H

#include <stdbool.h>

struct bufferevent;
struct destination;
struct event_base;

struct connect_result {
    struct bufferevent *stream; /* NULL on failure; otherwise the caller's to free. */
    bool untrusted;             /* Trying again will not help, and the player has been told why. */
    char fault[1024];           /* Any other failure, for the player. */
};

/* Notes in `server` which of the usual sockets answered, so that reconnecting cannot reach another server. */
struct connect_result connect_to_server(struct event_base *base, struct destination *server);

#endif
