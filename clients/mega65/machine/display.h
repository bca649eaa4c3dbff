/*
 * 80x25 characters of 8x8 pixels. A number below 256 is a character of the font, in the colour of a style of the cells
 * protocol. While the display has pictures, any other is a full-colour character. Drawing goes to a draft.
 */
#ifndef CLIENTS_MEGA65_MACHINE_DISPLAY_H
#define CLIENTS_MEGA65_MACHINE_DISPLAY_H

#include "protocol/cells/format.h"
#include <stdbool.h>
#include <stdint.h>

enum { DISPLAY_ROWS = 25, DISPLAY_COLUMNS = 80 };

/* A cell's colour is a role, plus these. They must not be given to a full-colour character. */
enum { DISPLAY_REVERSE = 0x20, DISPLAY_UNDERLINE = 0x80 };

/* The palette starts with the roles. In a picture, COLOR_OF_CELL stands for the colour of the cell that shows it. */
enum {
    COLOR_BLACK = CELLS_ROLE_COUNT,
    COLOR_STANDOUT,
    COLOR_MINIMAP,
    COLOR_MINIMAP_FLOOR,
    COLOR_BLINKING,
    COLOR_SHADOW,
    COLOR_GRADIENT, /* Eight, from pale to deep gold. */
    COLOR_TILES = 32,
    COLOR_OF_CELL = 0xff
};

/* The font's characters after ASCII, in the order of font.s. */
enum symbol {
    SYMBOL_ARROWS = 0x7f, /* Three rows of three, from north-west to south-east. The middle one is a dot. */
    SYMBOL_DOT = SYMBOL_ARROWS + 4,
    SYMBOL_ACROSS = SYMBOL_ARROWS + 9,
    SYMBOL_DOWN,
    SYMBOL_TOP_CORNERS, /* This and the next four are pairs: left, then right. */
    SYMBOL_BOTTOM_CORNERS = SYMBOL_TOP_CORNERS + 2,
    SYMBOL_HEART = SYMBOL_BOTTOM_CORNERS + 2,
    SYMBOL_BRICK = SYMBOL_HEART + 2,
    SYMBOL_SHOULDERS = SYMBOL_BRICK + 2,
    SYMBOL_BAR = SYMBOL_SHOULDERS + 2,
    SYMBOL_EMPTY_BAR,
    SYMBOL_GRASS,
    SYMBOL_FLOWER,
    SYMBOL_END
};

/* From font.s: 8 bytes for each character from the space. */
extern const uint8_t font[];
enum { FONT_HEIGHT = 8 };

/* Whether the machine passed the checks for pictures, and whether they are in use. */
extern bool display_allows_pictures, display_has_pictures;

/* The row that is being put together: each character's number, and its colour. */
extern uint8_t display_low[DISPLAY_COLUMNS], display_high[DISPLAY_COLUMNS], display_colors[DISPLAY_COLUMNS];

void display_start(void);

/* Everything must be drawn again afterwards. */
void display_use_pictures(bool wanted);

/* `color` is 0xRGB. */
void display_set_color(uint8_t index, uint16_t color);

/* Copies the row's cells from `first` up to `end` into the draft. */
void display_put(uint8_t row, uint8_t first, uint8_t end);
void display_show(void);

#endif
