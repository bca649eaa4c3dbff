/* The keyboard's queue, translated to the keys of protocol/key.h. */
#ifndef CLIENTS_MEGA65_MACHINE_KEYBOARD_H
#define CLIENTS_MEGA65_MACHINE_KEYBOARD_H

#include <stdint.h>

enum { KEY_NONE = 0, KEY_ESCAPE = 0x1b, KEY_DELETE = 0x7f };

/* Keys that are the client's own, and never sent. */
enum { KEY_F1 = 0xf1, KEY_F3 = 0xf3, KEY_F7 = 0xf7, KEY_F8 = 0xf8 };

/* Forgets what was typed before, such as the RETURN that started the program. */
void keyboard_start(void);

/* A key, or KEY_NONE. To be called on every pass of the loop, since it also watches which keys are held. */
uint8_t keyboard_read(void);

#endif
