/* Finds the way about a level. */
#ifndef SERVER_MAP_PATH_H
#define SERVER_MAP_PATH_H

#include "server/map/known_map.h"

struct goal {
    enum {
        GOAL_POINT,
        GOAL_BESIDE_POINT, /* For a point that cannot be stood on, as far as is known. */
        GOAL_TOWARD_POINT, /* The unexplored place that is nearest to it. */
        GOAL_UNEXPLORED,
        GOAL_ITEM,    /* One that has not been passed over, with nothing in the way. */
        GOAL_COVERED, /* Where a monster may be asleep on the stairs. */
        GOAL_DEAD_END,
        GOAL_SECRET, /* The best place from which to search. */
    } kind;
    struct point point;
};

struct path {
    bool found;
    int length;
    const struct direction *first_step; /* NULL if the hero is there. */
};

/* It goes round traps if it can, and round monsters and dropped items if that is not much farther. */
struct path path_find(const struct known_map *map, struct goal goal);

#endif
