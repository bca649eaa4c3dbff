/* Where a practised player would search for a hidden way on, to judge by the map alone. */
#ifndef SERVER_MAP_SECRETS_H
#define SERVER_MAP_SECRETS_H

#include "server/map/known_map.h"

/* A level is three sectors by three, with at most one room in each. */
enum { SECTORS_ACROSS = 3 };

struct secrets {
    const struct known_map *known_map;
    bool has_room[SECTORS_ACROSS][SECTORS_ACROSS];
};

struct secrets secrets_survey(const struct known_map *known_map);

bool secrets_is_dead_end(const struct known_map *known_map, struct point at);

/* 1 for the likeliest places to search from, and more as they are searched in vain. 0 where it would be useless. */
int secrets_rank(const struct secrets *secrets, struct point at);

#endif
