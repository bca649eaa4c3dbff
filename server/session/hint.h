/* What a client may draw before the server has answered. All of it follows from what the player has seen and typed. */
#ifndef SERVER_SESSION_HINT_H
#define SERVER_SESSION_HINT_H

#include "server/session/link.h"

struct hint {
    enum cells_hint mode;
    struct point hero, hero_on_screen;
    struct cell ground; /* Under the hero. */
    int room, erasable; /* Characters, while typing. */
};

/* The picture must have an arrangement, and the session a navigator. */
struct hint hint_for(const struct session *session, const struct picture *picture);

/* A bit for each of the `directions` in which a step from that place may be guessed. */
uint8_t hint_ways(const struct session *session, const struct picture *picture, struct point from);

/* Writes pairs of a key and its index in `directions`, or CELLS_STAYS. Returns how many bytes. */
size_t hint_step_keys(const struct session *session, uint8_t bytes[static CELLS_RECORD_MAX]);

#endif
