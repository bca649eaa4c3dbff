#include "clients/mega65/machine/joystick.h"

#include "clients/mega65/machine/clock.h"
#include "clients/mega65/machine/keyboard.h"
#include "clients/mega65/machine/registers.h"
#include "protocol/key.h"

enum { DIRECTIONS = 0x0f, FIRE = 0x10 };

/* Contacts bounce, and the two of a diagonal never close together, so a position counts once it has settled. */
enum { SETTLE = MILLISECONDS(40), FIRST_REPEAT = MILLISECONDS(300), REPEAT = MILLISECONDS(100) };

/* By the bits up, down, left and right. */
static const uint8_t direction_keys[DIRECTIONS + 1] = {
    KEY_NONE, KEY_NORTH,     KEY_SOUTH,     KEY_NONE, KEY_WEST, KEY_NORTHWEST, KEY_SOUTHWEST, KEY_NONE,
    KEY_EAST, KEY_NORTHEAST, KEY_SOUTHEAST, KEY_NONE, KEY_NONE, KEY_NONE,      KEY_NONE,      KEY_NONE};

void joystick_start(void)
{
    CIA_DIRECTIONS[0] = 0;
    CIA_DIRECTIONS[1] = 0;
}

uint8_t joystick_read(void)
{
    static uint8_t position, settled;
    static uint16_t due;
    uint8_t now = ~JOYSTICK_PORT_2 & (DIRECTIONS | FIRE), before = settled;

    if (now != position) {
        position = now;
        due = clock_now + SETTLE;
    }
    if (!CLOCK_REACHED(due))
        return KEY_NONE;
    settled = position;
    due = clock_now + (settled == before ? REPEAT : FIRST_REPEAT);
    if (settled & FIRE)
        return before & FIRE ? KEY_NONE : KEY_BUTTON;
    return direction_keys[settled];
}
