/* Puts a row of the screen together, from the left. Text that does not fit is cut. */
#ifndef CLIENTS_MEGA65_LINE_H
#define CLIENTS_MEGA65_LINE_H

#include "clients/mega65/machine/display.h"

/* Roles, borrowed for their colours. */
enum {
    STYLE_PLAIN = CELLS_ROLE_TEXT,
    STYLE_BRIGHT = CELLS_ROLE_HERO,
    STYLE_DIM = CELLS_ROLE_PASSAGE,
    STYLE_GOOD = CELLS_ROLE_STAIRS,
    STYLE_WARNING = CELLS_ROLE_GOLD,
    STYLE_BAD = CELLS_ROLE_MONSTER,
    STYLE_HEADING = CELLS_ROLE_HEADING,
    STYLE_KEY = CELLS_ROLE_GEAR,
    STYLE_FRAME = CELLS_ROLE_WALL
};

enum { LINE_TEXT_WIDTH = DISPLAY_COLUMNS - 1 };

/* For what is added next. Wide letters are ASCII only, and take two columns if the display has pictures. */
extern uint8_t line_style, line_column;
extern bool line_is_wide;

/* For a line that leaves the columns before this one as they are. */
void line_start_at(uint8_t column);

void line_add_character(uint16_t number, uint8_t color);
void line_add_glyph(uint8_t glyph);
void line_add(const char *text);
void line_repeat(uint8_t glyph, uint8_t count);
void line_add_cells(const uint8_t *glyphs, const uint8_t *styles, uint8_t count);
void line_add_number(int32_t number);
void line_add_ip(const uint8_t *address);
void line_add_mac(const uint8_t *mac);
void line_add_cursor(void);
void line_center(const char *text);

/* Adds as many words as fit in LINE_TEXT_WIDTH, and returns the rest. */
const char *line_add_words(const char *text);

/* Goes on at that column, dropping anything already beyond it. */
void line_tab(uint8_t column);

/* These put the line into the display's draft, and start the next. The second first fills the rest with spaces. */
void line_put(uint8_t row);
void line_show(uint8_t row);

#endif
