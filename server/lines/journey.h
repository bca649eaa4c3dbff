/* A command of many turns, taken a key at a time, and given up as soon as anything happens. */
#ifndef SERVER_LINES_JOURNEY_H
#define SERVER_LINES_JOURNEY_H

#include "server/lines/transcript.h"
#include "server/map/path.h"

enum journey_kind {
    JOURNEY_NONE,
    JOURNEY_STEPS, /* Along `way`. */
    JOURNEY_RUN,   /* The same, but only as far as a door, the stairs or a turning. */
    JOURNEY_ROUTE, /* To `goal`, and there `key`, if it is not 0. */
    JOURNEY_HUNT,  /* From one likely place to the next, searching. */
    JOURNEY_STAY,  /* `key`, again and again. */
    JOURNEY_HEAL,
};

struct journey {
    enum journey_kind kind;
    int most_turns;
    const struct direction *way;
    struct goal goal;
    char key;

    /* As things stood when the last key was sent. */
    int turns, unexplored;
    char last_key;
    bool interrupted;
    unsigned news;
    struct status status;
    struct point told, last, expected; /* Where the hero was when last told, before the last key, and should be now. */
};

/* NO_KEY ends it. */
int journey_next(struct journey *journey, const struct status *status, struct known_map *known_map,
                 struct transcript *said);

/* Call before the view's message is told: how far the hero has come goes first. */
void journey_interrupt(struct journey *journey, const struct view *view, struct transcript *said);

#endif
