/* Puts the monsters in view into words. */
#ifndef SERVER_LINES_DESCRIBE_MONSTERS_H
#define SERVER_LINES_DESCRIBE_MONSTERS_H

#include "server/lines/transcript.h"
#include "server/map/known_map.h"

/* How many there are of each letter. */
struct monster_tally {
    uint8_t of['Z' - 'A' + 1];
};

/* Every one, nearest first. With `say_awake`, which of them have been seen to move or fight. */
void describe_monsters(const struct known_map *map, bool say_awake, struct transcript *out);

/* Every newcomer, and the nearest of those whose bearing has changed. The rest of a crowd gets one line. */
void describe_monster_changes(const struct known_map *map, bool hero_moved, struct transcript *out);

struct monster_tally describe_tally_monsters(const struct known_map *map);
/* Those of an earlier tally that are no longer in view. */
void describe_lost_monsters(const struct monster_tally *before, const struct known_map *map, struct transcript *out);

#endif
