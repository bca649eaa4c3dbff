#include "clients/mega65/machine/keyboard.h"

#include "clients/mega65/machine/clock.h"
#include "clients/mega65/machine/registers.h"
#include "protocol/key.h"
#include <stdbool.h>

/*
 * The keyboard has a C64's two cursor keys, RIGHT and DOWN. Its LEFT and UP keys, the "arrows" here, each press one of
 * those and the right SHIFT. So while an arrow is held every key arrives shifted, and a shifted RIGHT arrives as LEFT.
 * Only a register that shows the arrows as they are now tells these apart.
 */
enum { LEFT_SHIFT = 0x01, RIGHT_SHIFT = 0x02, CONTROL = 0x04, MEGA = 0x08, ALT = 0x10, CAPS_LOCK = 0x40 };
enum { ARROW_LEFT = 0x01, ARROW_UP = 0x02, ARROWS = 0x03 };
enum { CODE_RIGHT = 0x1d, CODE_LEFT = 0x9d, CODE_MEGA_RIGHT = 0xed };
enum { CODE_DOWN = 0x11, CODE_UP = 0x91, CODE_MEGA_DOWN = 0xee };

/* A key reaches the queue some 17 ms after it was given its code. */
enum { QUEUE_MOST = 16, QUEUE_LAG = MILLISECONDS(40), SHIFT_LEAD_FRAMES = 2 };

/* Pairs: a key that does not give the ASCII that it should type, and what it stands for. */
static const uint8_t translations[] = {0x0d, KEY_ENTER,  /* RETURN */
                                       0x14, KEY_DELETE, /* DEL */
                                       0x03, KEY_ESCAPE, /* STOP */
                                       0xaf, '^',        /* The arrow beside RESTORE */
                                       0xa3, '\\',       /* The pound sign */
                                       0x1f, '?',        /* HELP */
                                       0xf1, KEY_F1,     /* F1 */
                                       0xf3, KEY_F3,     /* F3 */
                                       0xf5, KEY_BUTTON, /* F5 */
                                       0xf7, KEY_F7,     /* F7 */
                                       0xf8, KEY_F8,     /* SHIFT+F7 */
                                       0};

/* Pairs: a key with SHIFT and without. The second line is DEL, STOP, TAB, the pound sign, F1, F3, F5 and F7. */
static const uint8_t unshifted[] = "!1\"2#3$4%5&6'7(8)9{0>.<,[:];?/_=`_"
                                   "\x94\x14\xa3\x03\x0f\x09\xe0\xa3\xf2\xf1\xf4\xf3\xf6\xf5\xf8\xf7";

static uint8_t arrows;       /* Those that were held when the keys in the queue were pressed. */
static uint8_t shift_frames; /* For how long the right SHIFT was held before any arrow. */
static uint8_t code, modifiers;

void keyboard_start(void)
{
    uint8_t i;

    for (i = 0; i != QUEUE_MOST; ++i)
        KEYBOARD_ASCII = 0;
}

static void watch_held_keys(void)
{
    static uint16_t watched_at, arrows_held_at;
    uint8_t held = KEYBOARD_ARROWS & ARROWS;

    arrows |= held;
    if (arrows == held)
        arrows_held_at = clock_now;
    else if (code == 0 && CLOCK_REACHED(arrows_held_at + QUEUE_LAG))
        arrows = held;

    if (!(KEYBOARD_MODIFIERS_NOW & RIGHT_SHIFT))
        shift_frames = 0;
    else if (arrows == 0 && watched_at != clock_now && shift_frames != SHIFT_LEAD_FRAMES)
        ++shift_frames;
    watched_at = clock_now;
}

/* 0 if `code` starts no pair. */
static uint8_t look_up(const uint8_t *pair)
{
    for (; pair[0] != 0; pair += 2) {
        if (pair[0] == code)
            return pair[1];
    }
    return 0;
}

/* `arrow` is the one that shares this cursor key's place. */
static bool is_arrow(uint8_t arrow)
{
    if (code == CODE_RIGHT || code == CODE_DOWN) {
        modifiers = 0;
        return (KEYBOARD_ARROWS & arrow) != 0;
    }
    if (arrows != 0) {
        if (shift_frames != SHIFT_LEAD_FRAMES)
            modifiers &= ~RIGHT_SHIFT;
        return (arrows & arrow) != 0;
    }
    /* An arrow that was tapped while the program was busy leaves only its SHIFT behind. */
    if (modifiers & ~KEYBOARD_MODIFIERS_NOW & RIGHT_SHIFT) {
        modifiers &= ~RIGHT_SHIFT;
        return true;
    }
    return !(modifiers & (LEFT_SHIFT | RIGHT_SHIFT | CONTROL | MEGA));
}

/* MEGA turns a direction clockwise, to the next diagonal. SHIFT or CTRL runs. */
static uint8_t modify_direction(uint8_t key)
{
    static const uint8_t diagonals[] = {KEY_NORTHWEST, KEY_SOUTHWEST, KEY_NORTHEAST, KEY_SOUTHEAST};

    if (code >= CODE_MEGA_RIGHT)
        key = diagonals[key - KEY_WEST];
    return modifiers & (LEFT_SHIFT | RIGHT_SHIFT | CONTROL) ? key + KEY_RUN_OFFSET : key;
}

static void undo_shift(void)
{
    uint8_t plain = look_up(unshifted);

    if (plain != 0)
        code = plain;
    else if (code < 'A' || code > 'Z')
        return;
    else if (modifiers & CONTROL)
        code -= 'A' - 1;
    else if (!(modifiers & CAPS_LOCK))
        code += 'a' - 'A';
}

uint8_t keyboard_read(void)
{
    uint8_t key;

    code = KEYBOARD_ASCII;
    watch_held_keys();
    if (code == 0)
        return KEY_NONE;
    modifiers = KEYBOARD_MODIFIERS;
    KEYBOARD_ASCII = 0;

    /* ALT types accented letters, some with the codes of function keys. */
    if ((modifiers & (ALT | MEGA)) == ALT)
        return KEY_NONE;
    if (arrows != 0 && !(modifiers & (LEFT_SHIFT | MEGA)))
        undo_shift();
    /* CTRL+T has the code of DEL, and CTRL+Q that of a cursor key. */
    if (code < ' ' && (modifiers & CONTROL))
        return code;
    if (code == CODE_RIGHT || code == CODE_LEFT || code == CODE_MEGA_RIGHT)
        return modify_direction(is_arrow(ARROW_LEFT) ? KEY_WEST : KEY_EAST);
    if (code == CODE_DOWN || code == CODE_UP || code == CODE_MEGA_DOWN)
        return modify_direction(is_arrow(ARROW_UP) ? KEY_NORTH : KEY_SOUTH);
    key = look_up(translations);
    if (key != 0)
        return key;
    return code <= KEY_DELETE ? code : KEY_NONE;
}
