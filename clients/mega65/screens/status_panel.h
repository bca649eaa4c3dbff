/* Under the tiles: the health bar, the status and the minimap. */
#ifndef CLIENTS_MEGA65_SCREENS_STATUS_PANEL_H
#define CLIENTS_MEGA65_SCREENS_STATUS_PANEL_H

enum { STATUS_PANEL_ROW = 21 };

/* Draws the labels, and the characters that show the minimap, which no step changes. */
void status_panel_prepare(void);
void status_panel_draw(void);

#endif
