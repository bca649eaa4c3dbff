/* Chooses what is on the screen, and draws it. */
#ifndef CLIENTS_MEGA65_SCREENS_SCREENS_H
#define CLIENTS_MEGA65_SCREENS_SCREENS_H

#include <stdbool.h>

/* Until a key or the clock ends it. */
extern bool screens_show_title;

void screens_start(void);
void screens_poll(void);

/* For when view_cells has a whole frame. */
void screens_draw_frame(void);

/* For when anything else has changed. */
void screens_draw(void);

#endif
