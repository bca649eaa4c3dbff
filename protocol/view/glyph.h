/* The characters of the dungeon map, and what any player may know about them. */
#ifndef PROTOCOL_VIEW_GLYPH_H
#define PROTOCOL_VIEW_GLYPH_H

#include "protocol/view/screen.h"

enum glyph {
    GLYPH_ROCK = ' ',
    GLYPH_FLOOR = '.',
    GLYPH_PASSAGE = '#',
    GLYPH_DOOR = '+',
    GLYPH_WALL_ACROSS = '-',
    GLYPH_WALL_DOWN = '|',
    GLYPH_STAIRS = '%',
    GLYPH_TRAP = '^',
    GLYPH_HERO = '@',
    GLYPH_GOLD = '*',
    GLYPH_POTION = '!',
    GLYPH_SCROLL = '?',
    GLYPH_FOOD = ':',
    GLYPH_WEAPON = ')',
    GLYPH_ARMOR = ']',
    GLYPH_RING = '=',
    GLYPH_WAND = '/',
    GLYPH_AMULET = ',',
    GLYPH_MAGIC = '$',
};

/* The rows between the message line and the status line. */
enum { MAP_TOP = 1, MAP_BOTTOM = SCREEN_ROWS - 2, STATUS_ROW = SCREEN_ROWS - 1 };

#define FOR_EACH_MAP_POINT(at) \
    for (struct point at = {MAP_TOP, 0}; at.y <= MAP_BOTTOM; \
         at = (struct point){at.y + (at.x == SCREEN_COLUMNS - 1), (at.x + 1) % SCREEN_COLUMNS})

static inline bool glyph_is_monster(int glyph)
{
    return glyph >= 'A' && glyph <= 'Z';
}

static inline bool glyph_is_wall(int glyph)
{
    return glyph == GLYPH_WALL_ACROSS || glyph == GLYPH_WALL_DOWN;
}

/* Whether a step or a missile can enter a cell that shows this. */
static inline bool glyph_is_open(int glyph)
{
    return glyph != GLYPH_ROCK && !glyph_is_wall(glyph) && !glyph_is_monster(glyph);
}

/* Colour follows from the glyph alone, so it can never tell the player more than the glyph does. */
enum role glyph_role(char glyph);
/* "door", "hobgoblin"; NULL for a character that the map never shows. */
const char *glyph_name(int glyph);

#endif
