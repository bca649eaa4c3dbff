/* Finds the text of a page or a list in view_cells, and colours it. */
#ifndef CLIENTS_MEGA65_SCREENS_PAGE_TEXT_H
#define CLIENTS_MEGA65_SCREENS_PAGE_TEXT_H

#include "protocol/cells/format.h"
#include <stdbool.h>
#include <stdint.h>

/* The column of the lobby's highlights, which the server draws beside its entries. */
enum { PAGE_TEXT_ASIDE = CELLS_COLUMNS / 2 };

/* Where the text is. A row's end is 0 if it is empty, and so is the aside's. */
extern uint8_t page_text_left, page_text_end_row, page_text_ends[CELLS_ROWS];
extern uint8_t page_text_aside_top, page_text_aside_end;

/* If so, the text is the list alone: it has neither the map nor a notice that the server drew there. */
extern bool page_text_is_over_map;

/* The map's glyph for the thing that was named in the row last added, or a space. */
extern char page_text_item_glyph;

void page_text_measure(void);

/* Whether the row is one of the pack's. */
bool page_text_is_item(uint8_t y);

/* These add a row to the line. A selected one becomes a bar, up to that column of the line. */
void page_text_add(uint8_t y, uint8_t bar_end);
void page_text_add_aside(uint8_t y);

#endif
