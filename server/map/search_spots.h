/* Ranks the places from which to search for secret doors, by the known map alone. */
#ifndef SERVER_MAP_SEARCH_SPOTS_H
#define SERVER_MAP_SEARCH_SPOTS_H

#include "server/map/known_map.h"

/* A level is three sectors by three, with at most one room in each. */
enum { SECTORS_ACROSS = 3 };

struct search_spots {
    const struct known_map *map;
    bool has_room[SECTORS_ACROSS][SECTORS_ACROSS];
};

struct search_spots search_spots_for(const struct known_map *map);

bool search_spots_is_dead_end(const struct known_map *map, struct point at);

/* 1 for the likeliest places to search from, and more as they are searched in vain. 0 where it would be useless. */
int search_spots_rank(const struct search_spots *spots, struct point at);

#endif
