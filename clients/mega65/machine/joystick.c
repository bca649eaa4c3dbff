#include "clients/mega65/machine/joystick.h"

#include "clients/mega65/machine/clock.h"
#include "clients/mega65/machine/keyboard.h"
#include "clients/mega65/machine/registers.h"
#include "protocol/key.h"
#include <stdbool.h>

enum { DIRECTIONS = 0x0f, FIRE = 0x10, NINTH_KEY_COLUMN = 0x02 };

/* Contacts bounce, and the two of a diagonal never close together, so a position counts once it has settled. */
enum { SETTLE = MILLISECONDS(40), FIRST_REPEAT = MILLISECONDS(300), REPEAT = MILLISECONDS(100) };

/* By the bits up, down, left and right. */
static const uint8_t direction_keys[DIRECTIONS + 1] = {
    KEY_NONE, KEY_NORTH,     KEY_SOUTH,     KEY_NONE, KEY_WEST, KEY_NORTHWEST, KEY_SOUTHWEST, KEY_NONE,
    KEY_EAST, KEY_NORTHEAST, KEY_SOUTHEAST, KEY_NONE, KEY_NONE, KEY_NONE,      KEY_NONE,      KEY_NONE};

/* Port 1 shares its lines with the keyboard, so no column of keys may be left selected. */
void joystick_start(void)
{
    CIA_DIRECTIONS[0] = 0;
    CIA_DIRECTIONS[1] = 0;
    KEYBOARD_EXTRA_DIRECTIONS |= NINTH_KEY_COLUMN;
    KEYBOARD_EXTRA_LINES |= NINTH_KEY_COLUMN;
}

/* A mouse, which usually has port 1, can hold a contact closed for good. So the port must first be at rest. */
static uint8_t read_contacts(void)
{
    static bool has_port_1_rested;
    uint8_t port_1 = ~JOYSTICK_PORT_1 & (DIRECTIONS | FIRE), port_2 = ~JOYSTICK_PORT_2 & (DIRECTIONS | FIRE);

    if (port_1 == 0)
        has_port_1_rested = true;
    return port_2 == 0 && has_port_1_rested ? port_1 : port_2;
}

uint8_t joystick_read(void)
{
    static uint8_t position, settled;
    static uint16_t due;
    uint8_t now = read_contacts(), before = settled;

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
