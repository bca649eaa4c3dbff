/* The dungeon on a screen too small for it: a window that follows the hero, or all of it in miniature. */
#ifndef SERVER_PRESENT_WINDOW_H
#define SERVER_PRESENT_WINDOW_H

#include "protocol/view/arrangement.h"
#include "protocol/view/view.h"

/*
 * `corner` is the dungeon's place at the window's top left. It moves in leaps, since each move repaints everything.
 * Returns the part of the dungeon that is shown.
 */
struct area window_draw(const struct view *view, struct point extent, struct point *corner, struct screen *screen);

void window_draw_minimap(const struct view *view, struct point extent, struct screen *screen);

#endif
