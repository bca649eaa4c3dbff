/* The part of the dungeon around the hero, as tiles, with a mark at its edge for each monster outside it. */
#ifndef CLIENTS_MEGA65_SCREENS_WINDOW_H
#define CLIENTS_MEGA65_SCREENS_WINDOW_H

#include <stdint.h>

/* Fills the rows of the screen from `first_row`, two for each of `rows`. Returns the column in which the hero is. */
uint8_t window_draw(uint8_t first_row, uint8_t rows);

/* The screen's columns before `first_column`, and from `end_column`, are covered, and count as outside. */
void window_mark_monsters(uint8_t first_column, uint8_t end_column);

#endif
