/*
 * The full-colour characters, which are made at the start from the tiles and the font. Each of their pixels is drawn
 * twice across, which makes it square. So a tile of 16x16 covers 4 columns and 2 rows. Of each of those 8 characters,
 * the low byte is the tile and the high byte says which part: DMA can then draw a row of tiles by itself.
 */
#ifndef CLIENTS_MEGA65_MACHINE_PICTURES_H
#define CLIENTS_MEGA65_MACHINE_PICTURES_H

#include "clients/mega65/machine/far_memory.h"
#include <stdint.h>

enum { TILE_COLUMNS = 4, TILE_ROWS = 2, TILE_CHARACTERS = TILE_COLUMNS * TILE_ROWS };

/* A tile's number may have TILE_STANDOUT added. The large letters follow, as further tiles, from the space. */
enum { TILE_STANDOUT = 0x40, TILE_BLANK = 0x80 };
#define TILE_OF_LETTER(glyph) (TILE_BLANK - ' ' + (glyph))

/* Letters 2 columns wide, from the space, in the colour of their cells. */
#define FIRST_WIDE_CHARACTER ((uint16_t)CHARACTER_AT(SCREEN_BANK, FAR_WIDE_LETTERS))
#define FIRST_WIDE_STANDOUT_CHARACTER ((uint16_t)CHARACTER_AT(SCREEN_BANK, FAR_WIDE_STANDOUT_LETTERS))

/* From tiles.s. The first is indexed by glyphs from the space, and the others by tiles. */
extern const uint8_t tile_first[], tile_glyphs[], tile_roles[];

void pictures_start(void);

/* For a cell of the map. A glyph that has no tile gets its large letter. */
uint8_t pictures_find_tile(uint8_t glyph, uint8_t style);

/* Puts them into the display's draft, where they must fit. */
void pictures_put_tiles(uint8_t row, uint8_t column, const uint8_t *tiles, uint8_t count);

#endif
