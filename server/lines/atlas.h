/* What line mode remembers of a level, all of it learned from the screen, and how to get about in it. */
#ifndef SERVER_LINES_ATLAS_H
#define SERVER_LINES_ATLAS_H

#include "protocol/view/commands.h"
#include "protocol/view/glyph.h"

enum { MOST_DOORS = 64 };

struct place {
    char shown;
    char ground;  /* What was last seen of the place itself; 0 if nothing. */
    char feature; /* A door, the stairs, a trap or an item; 0 if none. */
    bool trodden : 1;
    bool untold : 1; /* The feature is news. */
};

struct atlas {
    int depth;
    struct point hero;
    int monsters;  /* In view. */
    unsigned news; /* Counts the things that have come into view, other than doors. */
    int door_count;
    struct point doors[MOST_DOORS]; /* In the order in which they were found, which numbers them from 1. */
    struct place places[SCREEN_ROWS][SCREEN_COLUMNS];
};

#define FOR_EACH_MAP_POINT(at) \
    for (struct point at = {MAP_TOP, 0}; at.y <= MAP_BOTTOM; \
         at = (struct point){at.y + (at.x == SCREEN_COLUMNS - 1), (at.x + 1) % SCREEN_COLUMNS})

/* From a view of the map. */
void atlas_update(struct atlas *atlas, const struct view *view);

/* Off the map is solid rock. */
struct place atlas_at(const struct atlas *atlas, struct point at);

/* 0 if there is no door there. */
int atlas_door_number(const struct atlas *atlas, struct point at);

/* By the lie of the land alone. */
bool atlas_can_step(const struct atlas *atlas, struct point from, struct point step);

struct goal {
    enum { GOAL_POINT, GOAL_UNEXPLORED, GOAL_DEAD_END } kind;
    struct point point;
};

bool atlas_is_goal(const struct atlas *atlas, const struct goal *goal, struct point at);

/* The first step of a shortest way to the nearest such place other than the hero's, round known traps; or NULL. */
const struct direction *atlas_route(const struct atlas *atlas, const struct goal *goal, struct point *found);

#endif
