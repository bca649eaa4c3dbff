/* What a session needs from the protocol that its client speaks. links/ has the protocols. */
#ifndef SERVER_SESSION_LINK_H
#define SERVER_SESSION_LINK_H

#include "protocol/cells/format.h"
#include "protocol/view/arrangement.h"
#include "protocol/view/view.h"

struct session;

enum goodbye {
    GOODBYE_LEFT = CELLS_GOODBYE_LEFT,
    GOODBYE_TAKEN_OVER = CELLS_GOODBYE_TAKEN_OVER,
    GOODBYE_IDLE = CELLS_GOODBYE_IDLE,
    GOODBYE_KICKED = CELLS_GOODBYE_KICKED,
    GOODBYE_RESTARTING = CELLS_GOODBYE_RESTARTING,
    GOODBYE_REFUSED = CELLS_GOODBYE_REFUSED,
    GOODBYE_DROPPED, /* The client has gone. */
};

struct picture {
    const struct screen *screen;
    uint32_t rows; /* That may have changed. */
    bool repaint;  /* Nothing that the client shows can be trusted. */
    unsigned events;
    const struct view *view;
    const char *notice;
    const struct arrangement *arrangement; /* NULL unless the session `is_arranged`. */
};

/* For a link to a terminal. What the player chooses overrides the client's names, but not its next resize. */
struct terminal_controls {
    void (*choose)(struct session *session, const char *name);
    void (*resize)(struct session *session, int columns, int rows);
    const char *(*name)(struct session *session); /* What the client is taken for now. */
};

/* A link's own state begins with the session, and is freed with it. Those marked optional may be NULL. */
struct link {
    void (*opened)(struct session *session); /* Optional. */
    void (*receive)(struct session *session, const uint8_t *bytes, size_t size);
    void (*paint)(struct session *session, const struct picture *picture);
    void (*print)(struct session *session, const char *text);        /* Optional: for line mode. */
    void (*give_key)(struct session *session, const char *play_key); /* Optional: for a client that keeps keys. */
    void (*goodbye)(struct session *session, enum goodbye reason, const char *text);
    void (*release)(struct session *session); /* Optional. */
    const struct terminal_controls *terminal; /* Optional. */
};

#endif
