/* One connection's worth of the cells protocol: the hello, keys up, frames down, and pings when all is quiet. */
#ifndef CLIENTS_TERMINAL_LINK_H
#define CLIENTS_TERMINAL_LINK_H

#include "protocol/cells/decoder.h"
#include "protocol/view/screen.h"
#include <stddef.h>

struct bufferevent;
struct destination;

enum link_end {
    LINK_OPEN,
    LINK_CLOSED,  /* By link_close(). */
    LINK_GOODBYE, /* The decoder has its reason and text. */
    LINK_LOST,
    LINK_WRONG_VERSION,
    LINK_MALFORMED,
};

struct link {
    /* Set by the caller. `on_play_key` may be NULL. */
    void (*on_frame)(struct link *link);
    void (*on_play_key)(struct link *link, const char *key);
    void (*on_record)(struct link *link); /* It is in the decoder. */

    struct screen screen; /* The last whole frame. */
    struct cells_decoder decoder;
    enum link_end end;
    struct bufferevent *stream;
    bool pinged;
};

struct link_hello {
    const struct destination *server;
    const char *play_key, *options;
    int flags; /* CELLS_HELLO_RESUME, and the like. */
};

/* Takes over the stream. */
void link_open(struct link *link, struct bufferevent *stream, struct link_hello hello);

/* Drops the bytes, and returns false, if the server has long stopped taking them. */
bool link_send(struct link *link, const uint8_t *bytes, size_t size);

/* Runs the stream's event loop until the link ends, and frees the stream. */
void link_run(struct link *link);
void link_close(struct link *link);

/* Tells the player how it ended. Returns false if it was a failure. */
bool link_explain_end(const struct link *link);

#endif
