/* What the screens are dressed with. Without pictures, tiles are left out. */
#ifndef CLIENTS_MEGA65_SCREENS_DECORATION_H
#define CLIENTS_MEGA65_SCREENS_DECORATION_H

#include <stdint.h>

enum { DECORATION_LOGO_ROWS = 7 };

void decoration_clear(void);
void decoration_draw_logo(uint8_t row);

/* Two rows of the tiles for these glyphs of the map, or of these large letters. At most 20 fit. */
void decoration_draw_tiles(uint8_t row, uint8_t column, const char *glyphs);
void decoration_draw_large(uint8_t row, uint8_t column, const char *letters);

/* The frame alone. The size is that of its inside. */
void decoration_draw_box(uint8_t row, uint8_t column, uint8_t rows, uint8_t columns);

#endif
