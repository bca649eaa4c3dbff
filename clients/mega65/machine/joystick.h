/* A joystick in either port, as the direction keys and KEY_BUTTON. */
#ifndef CLIENTS_MEGA65_MACHINE_JOYSTICK_H
#define CLIENTS_MEGA65_MACHINE_JOYSTICK_H

#include <stdint.h>

void joystick_start(void);

/* A key, or KEY_NONE. A direction repeats while it is held; the button does not. */
uint8_t joystick_read(void);

#endif
