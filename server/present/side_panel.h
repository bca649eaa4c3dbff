/* Fills the right half of a full-sized screen, in the rows where a menu has left that empty. */
#ifndef SERVER_PRESENT_SIDE_PANEL_H
#define SERVER_PRESENT_SIDE_PANEL_H

#include "protocol/view/view.h"

/* Each heading begins a section. What does not fit is left off the end. */
void side_panel_draw(const struct entries *entries, struct screen *screen);

#endif
