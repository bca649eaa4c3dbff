/* The server's tombstone of characters, carved in stone on a lawn at night. */
#ifndef CLIENTS_MEGA65_SCREENS_TOMBSTONE_H
#define CLIENTS_MEGA65_SCREENS_TOMBSTONE_H

#include <stdint.h>

/* In the server's art, and here. */
enum { TOMBSTONE_ROWS = 12 };

/* Draws from the first row of view_cells, with sky in the rows above `top`. */
void tombstone_draw(uint8_t top);

#endif
