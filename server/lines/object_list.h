/* Lists of things on the map, each with its direction and distance. */
#ifndef SERVER_LINES_OBJECT_LIST_H
#define SERVER_LINES_OBJECT_LIST_H

#include "server/lines/transcript.h"
#include "server/map/known_map.h"

enum { MOST_OBJECTS = MOST_SEEN_MONSTERS };

/* Nearest first. */
struct object_list {
    struct point from;
    int count, left_out;
    struct object {
        struct point at;
        char glyph;
    } list[MOST_OBJECTS];
};

void object_list_add(struct object_list *objects, struct point at, char glyph);

/* "Bat: 3 east", with no full stop. `map` numbers the doors, and may be NULL. */
void object_tell(struct object object, struct point from, const struct known_map *map, struct transcript *out);
/* A line for each. */
void object_list_tell(const struct object_list *objects, const struct known_map *map, struct transcript *out);

/* "east", "3 northeast" or "1 north, 12 east". The two points must differ. */
void object_tell_offset(struct point from, struct point to, struct transcript *out);

/* The direction in which a missile would reach `to`, or NULL. */
const struct direction *object_direction(struct point from, struct point to);

#endif
