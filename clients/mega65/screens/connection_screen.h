/* Shown while not online: a form for the settings, the steps of connecting, and advice when one fails. */
#ifndef CLIENTS_MEGA65_SCREENS_CONNECTION_SCREEN_H
#define CLIENTS_MEGA65_SCREENS_CONNECTION_SCREEN_H

#include <stdint.h>

void connection_screen_draw(void);
void connection_screen_take_key(uint8_t key);

#endif
