/* The first screen, which is shown while the first connection is made. */
#ifndef CLIENTS_MEGA65_SCREENS_TITLE_SCREEN_H
#define CLIENTS_MEGA65_SCREENS_TITLE_SCREEN_H

#include <stdint.h>

/* Each `turn` has other monsters. */
void title_screen_draw(uint8_t turn);

#endif
