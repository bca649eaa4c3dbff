/* The bottom row: the state of the link, and the client's own keys. */
#ifndef CLIENTS_MEGA65_SCREENS_LINK_ROW_H
#define CLIENTS_MEGA65_SCREENS_LINK_ROW_H

void link_row_draw(void);

#endif
