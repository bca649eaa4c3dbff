/*
 * The lobby's pages and the game's lists. The server has folded and paged their text, which is moved into the middle
 * of a room, coloured, and enlarged if it is narrow enough.
 */
#ifndef CLIENTS_MEGA65_SCREENS_PAGE_SCREEN_H
#define CLIENTS_MEGA65_SCREENS_PAGE_SCREEN_H

void page_screen_draw(void);

#endif
