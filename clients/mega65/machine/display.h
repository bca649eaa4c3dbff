/* 80x25 characters, in the styles of the cells protocol. */
#ifndef CLIENTS_MEGA65_MACHINE_DISPLAY_H
#define CLIENTS_MEGA65_MACHINE_DISPLAY_H

#include <stdbool.h>
#include <stdint.h>

enum { DISPLAY_ROWS = 25, DISPLAY_COLUMNS = 80, DISPLAY_NO_CURSOR = 0xff };

extern bool display_has_tiles;

void display_start(void);

/* Replaces a row, and underlines the column `cursor`. */
void display_row(uint8_t row, const uint8_t *glyphs, const uint8_t *styles, uint8_t cursor);

/* Between tiles and classic characters, for all that is on the map. */
void display_switch_tiles(void);

#endif
