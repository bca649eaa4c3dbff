/* The true map of the current level, as opposed to what the player remembers of it. */
#ifndef GAME_WORLD_LEVEL_H
#define GAME_WORLD_LEVEL_H

#include "protocol/view/glyph.h"

struct game;

enum {
    GRID_SIDE = 3,
    ROOM_COUNT = GRID_SIDE * GRID_SIDE,
    PASSAGE_COUNT = 16,
    AREA_COUNT = ROOM_COUNT + PASSAGE_COUNT,
    MOST_EXITS = 24,
    ANY_ROOM = -1,
};

struct tile {
    char glyph;         /* The terrain, or the item on it. */
    uint8_t number : 4; /* Of the passage, on a door or in a passage; of the trap, on a floor. */
    bool passage : 1;
    bool hidden : 1; /* A secret door, passage or trap. */
    uint8_t monster; /* Its id, or 0. */
};

/* A room, or a network of passages, which is held as a room that is `dark` and `gone`. */
struct room {
    struct point corner, size; /* Walls included. */
    struct point gold_at;
    bool has_gold, dark, gone, maze;
    uint8_t exit_count;
    struct point exits[MOST_EXITS];
};

struct level {
    struct point stairs;
    bool stairs_seen;
    struct room rooms[AREA_COUNT]; /* The nine of the grid, then the passages by number. */
    struct tile outside;           /* Solid rock, for whatever looks past the edge. */
    struct tile tiles[SCREEN_ROWS][SCREEN_COLUMNS];
};

static inline struct tile *level_tile(struct level *level, struct point at)
{
    return screen_contains(at) ? &level->tiles[at.y][at.x] : &level->outside;
}

/* Secret or not. */
static inline bool tile_is_door(const struct tile *tile)
{
    return tile->glyph == GLYPH_DOOR || (tile->hidden && glyph_is_wall(tile->glyph));
}

static inline bool level_contains(struct point at)
{
    return at.y >= MAP_TOP && at.y <= MAP_BOTTOM && at.x >= 0 && at.x < SCREEN_COLUMNS;
}

/* Squared, which is all that comparing needs. */
static inline int level_distance(struct point a, struct point b)
{
    return (a.y - b.y) * (a.y - b.y) + (a.x - b.x) * (a.x - b.x);
}

/* Within one step, which is as far as the hero's lamp reaches. */
static inline bool level_adjacent(struct point a, struct point b)
{
    return level_distance(a, b) <= 2;
}

/* The nine cells around and at `center`, in reading order. */
#define FOR_EACH_NEIGHBOR(cell, center) \
    for (struct point cell = {(center).y - 1, (center).x - 1}; (cell).y <= (center).y + 1; \
         (cell) = (cell).x > (center).x ? (struct point){(cell).y + 1, (center).x - 1} \
                                        : (struct point){(cell).y, (cell).x + 1})

void level_clear(struct level *level);

/* Both give an index into `rooms`. */
int level_room_at(struct level *level, struct point at);
int level_passage_at(struct level *level, struct point at);

/* What stands out in a cell: a monster's disguise, or else the tile. */
char level_glyph_at(struct game *game, struct point at);

/* Of the two cells that a diagonal step brushes past, how many are open. 2 for a straight step. */
int level_open_corners(struct level *level, struct point from, struct point to);
bool level_allows_step(struct level *level, struct point from, struct point to);

int level_random_room(struct game *game);

enum spot { SPOT_BARE, SPOT_UNOCCUPIED };
/* The limit where the original retries without end. A search that can succeed never needs this many. */
enum { ENDLESS_TRIES = 20000 };
/* Tries random cells of a room, or of ANY_ROOM. On false, `*at` is the last one tried. */
bool level_random_spot(struct game *game, int room, enum spot wanted, int tries, struct point *at);

#endif
