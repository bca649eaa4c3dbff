/*
 * The tiles, read from their text source. Apart from blank lines and comments, which start with #, that holds:
 *
 *     colour CHARACTER RRGGBB    A letter, digit or dot, and its colour. The first is the background, and black.
 *     tile GLYPH ROLE NAME       Then 16 rows of 16 such characters. It is drawn for cells with that glyph and role.
 */
#ifndef CLIENTS_TILES_TILE_SET_H
#define CLIENTS_TILES_TILE_SET_H

#include <stdint.h>

enum { TILE_SIDE = 16, TILE_PIXELS = TILE_SIDE * TILE_SIDE, MOST_COLOURS = 32, MOST_TILES = 128 };

struct tile {
    char glyph;
    uint8_t role;
    uint8_t pixels[TILE_PIXELS]; /* Indexes of colours, row by row from the top left. */
};

struct tile_set {
    int colour_count, tile_count;
    char characters[MOST_COLOURS + 1]; /* What the source calls each colour. */
    uint32_t colours[MOST_COLOURS];    /* 0xRRGGBB. */
    struct tile tiles[MOST_TILES];
};

/* Adds a file's colours and tiles to a set, which starts as zeros. At a fault it says where, and exits. */
void tile_set_read(struct tile_set *set, const char *path);

#endif
