/* The dungeon as tiles, and as a minimap. It remembers what lies under a menu. */
#ifndef CLIENTS_MEGA65_SCREENS_KNOWN_MAP_H
#define CLIENTS_MEGA65_SCREENS_KNOWN_MAP_H

#include "protocol/cells/format.h"
#include <stdbool.h>
#include <stdint.h>

/* The dungeon is the rows of the server's screen between its message and its status. */
enum { MAP_TOP = 1, MAP_END = CELLS_ROWS - 1 };
enum { MINIMAP_COLUMNS = 20, MINIMAP_ROWS = 3 };

/* The row last read. */
extern uint8_t known_map_tiles[CELLS_COLUMNS];
extern bool known_map_has_monster[CELLS_ROWS];

void known_map_forget(void);

/* Follows the rows of view_cells that have changed. */
void known_map_update(void);
void known_map_read(uint8_t row);

/* Adds one of the minimap's rows to the line. */
void known_map_add_minimap(uint8_t row);

#endif
