/* Finds what a player names. */
#ifndef SERVER_LINES_NEAREST_H
#define SERVER_LINES_NEAREST_H

#include "server/map/known_map.h"

/* The nearest monster in view, or the nearest feature, that the words describe. False if there is none. */
bool nearest_monster(const struct known_map *map, const char *words, struct point *nearest);
bool nearest_feature(const struct known_map *map, const char *words, struct point *nearest);

#endif
