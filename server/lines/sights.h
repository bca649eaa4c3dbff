/* Lists of things on the map, each with its direction and distance. */
#ifndef SERVER_LINES_SIGHTS_H
#define SERVER_LINES_SIGHTS_H

#include "server/lines/transcript.h"
#include "server/map/known_map.h"

enum { MOST_SIGHTS = 24 };

/* The nearest few, nearest first. */
struct sights {
    struct point from;
    int count, left_out;
    struct sight {
        struct point at;
        char glyph;
    } list[MOST_SIGHTS];
};

void sights_add(struct sights *sights, struct point at, char glyph);

/* A line for each. `known_map` numbers the doors, and may be NULL. */
void sights_tell(const struct sights *sights, const struct known_map *known_map, struct transcript *said);

/* "east", "3 northeast" or "1 north, 12 east". The two points must differ. */
void sights_tell_offset(struct point from, struct point to, struct transcript *said);

/* The direction in which a missile would reach `to`, or NULL. */
const struct direction *sights_line(struct point from, struct point to);

#endif
