/* The game in tiles: the message, the window on the dungeon, any notice or menu, and the status. */
#ifndef CLIENTS_MEGA65_SCREENS_DUNGEON_SCREEN_H
#define CLIENTS_MEGA65_SCREENS_DUNGEON_SCREEN_H

/* The status panel must have been prepared, and again after each menu. */
void dungeon_screen_draw(void);

#endif
