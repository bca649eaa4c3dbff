/* What a player remembers of a level, all of it learned from the screen. */
#ifndef SERVER_MAP_KNOWN_MAP_H
#define SERVER_MAP_KNOWN_MAP_H

#include "protocol/view/commands.h"
#include "protocol/view/glyph.h"
#include "server/map/seen_monsters.h"

enum { MOST_DOORS = 64, STRAIGHT_DIRECTIONS = DIRECTION_COUNT / 2 /* They come first in `directions`. */ };

struct place {
    char shown;
    char ground;      /* What was last seen of the place itself; 0 if nothing. */
    char feature;     /* A door, the stairs, a trap or an item; 0 if none. */
    uint8_t searches; /* Made from here or from next to it. */
    bool visited : 1;
    bool unreported : 1; /* The player has not been told of the feature. */
    bool covered : 1;    /* A monster has stood there whenever it was in view. */
    bool in_room : 1;    /* The one that the hero is in, or at the door of. */
    bool left : 1;       /* The hero has stood on the item and not taken it. */
};

struct known_map {
    int depth;
    struct point hero;
    struct seen_monsters monsters;
    /* Counts up when anything but a door comes into view, and when a monster begins to move or comes next to the hero.
     */
    unsigned news;
    int door_count;
    struct point doors[MOST_DOORS]; /* In the order in which they were found, which numbers them from 1. */
    struct place places[SCREEN_ROWS][SCREEN_COLUMNS];
};

/* Whether a view shows the map as it stands between moves. */
bool known_map_can_learn(const struct view *view);
/* For every frame of a game. */
void known_map_follow(struct known_map *map, const struct view *view, unsigned events);
/* From a view of the map. */
void known_map_update(struct known_map *map, const struct view *view);
void known_map_note_search(struct known_map *map);
/* Those under the hero, until they are seen again: hallucination can make an item look like stairs. */
void known_map_forget_stairs(struct known_map *map);

/* Off the map is solid rock. */
static inline struct place known_map_at(const struct known_map *map, struct point at)
{
    return screen_contains(at) ? map->places[at.y][at.x] : (struct place){0};
}

/* In steps, with nothing in the way. */
int known_map_distance(struct point from, struct point to);

/* 0 if there is no door there. */
int known_map_door_number(const struct known_map *map, struct point at);

/* By the ground alone: monsters and traps do not count. */
static inline bool known_map_is_passable(const struct known_map *map, struct point at)
{
    char ground = screen_contains(at) ? map->places[at.y][at.x].ground : 0;

    return ground && !glyph_is_wall(ground);
}

/* A diagonal step needs both cells beside it open, which also rules one out in a doorway. */
static inline bool known_map_can_step(const struct known_map *map, struct point from, struct point step)
{
    struct point to = point_add(from, step);

    return known_map_is_passable(map, to) && known_map_is_passable(map, (struct point){from.y, to.x}) &&
           known_map_is_passable(map, (struct point){to.y, from.x});
}

/* A bit for each of the `directions` in which a step from there meets no wall, trap or monster that is known of. */
unsigned known_map_plain_steps(const struct known_map *map, struct point from);

/* Only a blind hero can stand on floor without knowing all that is next to it. */
bool known_map_is_blind(const struct known_map *map);

/* Whether an item lies there that the hero has not already passed over. */
bool known_map_has_new_item(const struct known_map *map, struct point at);
bool known_map_has_any_new_item(const struct known_map *map);

/* Whether standing there could show something new. */
bool known_map_is_unexplored(const struct known_map *map, struct point at);

#endif
