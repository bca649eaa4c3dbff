/* Finds the way about a level. */
#ifndef SERVER_LINES_ROUTE_H
#define SERVER_LINES_ROUTE_H

#include "server/lines/atlas.h"

struct goal {
    enum {
        GOAL_POINT,
        GOAL_TOWARD_POINT, /* The unexplored place that is nearest to it. */
        GOAL_UNEXPLORED,
        GOAL_COVERED, /* Where a monster may be asleep on the stairs. */
        GOAL_DEAD_END,
        GOAL_SECRET, /* The best place from which to search. */
    } kind;
    struct point point;
};

struct route {
    bool found;
    int length;
    const struct direction *first_step; /* NULL if the hero is there. */
};

/* It goes round traps if it can, and round monsters if that is not much farther. */
struct route route_find(const struct atlas *atlas, struct goal goal);

#endif
