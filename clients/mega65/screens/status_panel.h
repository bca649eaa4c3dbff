/* Under the tiles: the health bar, the status and the minimap. */
#ifndef CLIENTS_MEGA65_SCREENS_STATUS_PANEL_H
#define CLIENTS_MEGA65_SCREENS_STATUS_PANEL_H

enum { STATUS_PANEL_ROW = 21 };

void status_panel_draw(void);

#endif
