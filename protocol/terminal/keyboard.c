#include "protocol/terminal/keyboard.h"

#include "protocol/common.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum state {
    IDLE,
    AFTER_RETURN,
    IN_SEQUENCE,
    AFTER_LONE_ESCAPE, /* It timed out and was returned as a key, but is still held. */
    AFTER_LATE_O,      /* An O followed that, and may be a key or part of an arrow. */
};
enum { UNFINISHED = NO_KEY - 1, NO_SEQUENCE = NO_KEY - 2 }; /* Results of matching, besides a key. */

/* The last byte of the sequence that a keypad sends in application mode. */
static int keypad_key(int final)
{
    static const uint8_t from_j[] = {'*',      '+',           ',',       '-',           '.',      '/',
                                     '0',      KEY_SOUTHWEST, KEY_SOUTH, KEY_SOUTHEAST, KEY_WEST, KEY_CENTER,
                                     KEY_EAST, KEY_NORTHWEST, KEY_NORTH, KEY_NORTHEAST};

    return final == 'M' ? KEY_ENTER : final >= 'j' && final <= 'y' ? from_j[final - 'j'] : NO_KEY;
}

static int cursor_key(int final, long number)
{
    static const uint8_t from_a[] = {KEY_NORTH,  KEY_SOUTH,     KEY_EAST,   KEY_WEST,
                                     KEY_CENTER, KEY_SOUTHWEST, KEY_CENTER, KEY_NORTHWEST};
    static const uint8_t from_1[] = {
        KEY_NORTHWEST, 0, DELETE, KEY_SOUTHWEST, KEY_NORTHEAST, KEY_SOUTHEAST, KEY_NORTHWEST, KEY_SOUTHWEST};

    if (final >= 'A' && final <= 'H')
        return from_a[final - 'A'];
    if (strchr("~$^", final) && number >= 1 && number <= COUNT_OF(from_1) && from_1[number - 1])
        return from_1[number - 1];
    return NO_KEY;
}

/* Escape [ or Escape O, then numbers, then a final byte. */
static int ansi_key(const char *sequence, int length)
{
    int final = sequence[length - 1], key;
    bool small_arrow = length == 3 && final >= 'a' && final <= 'd', modified;
    char *rest;
    long number = strtol(sequence + 2, &rest, 10);

    if (length == 2 || (final < '@' && final != '$') || (length == 3 && final == '['))
        return UNFINISHED;
    if (strchr("[<=>?", sequence[2])) /* The Linux console's function keys, and a terminal's reports. */
        return NO_KEY;
    if (sequence[1] == 'O' && keypad_key(final) != NO_KEY)
        return keypad_key(final);
    /* rxvt marks Shift and Ctrl by the final byte, xterm by a second number. */
    modified = small_arrow || final == '$' || final == '^' || (*rest == ';' && strtol(rest + 1, NULL, 10) > 1);
    key = cursor_key(small_arrow ? toupper(final) : final, number);
    return modified && key >= KEY_WEST ? key + KEY_RUN_OFFSET : key;
}

static int match(const struct keyboard *keyboard, const struct terminal *terminal)
{
    const char *held = keyboard->held;
    bool begun = false;

    for (int i = 0; i < ARROW_COUNT; i++) {
        const struct sequence *arrow = &terminal->arrows[i];

        if (arrow->length >= keyboard->length && memcmp(arrow->bytes, held, keyboard->length) == 0) {
            if (arrow->length == keyboard->length)
                return KEY_WEST + i;
            begun = true;
        }
    }
    if (held[0] == ESCAPE && !terminal->petscii) {
        if (keyboard->length == 1)
            return UNFINISHED;
        if ((held[1] == '[' || held[1] == 'O') && isprint((uint8_t)held[keyboard->length - 1]))
            return ansi_key(held, keyboard->length);
        if (held[1] == '?' && terminal->vt52_keypad)
            return keyboard->length == 2 ? UNFINISHED : keypad_key(held[2]);
        if (held[1] >= 'P' && held[1] <= 'S' && terminal->vt52_keypad) /* The keypad's top row. */
            return NO_KEY;
    }
    return begun ? UNFINISHED : NO_SEQUENCE;
}

static int petscii_key(uint8_t byte)
{
    switch (byte) {
    case 0x14:
        return DELETE;
    case 0x5c: /* The pound sign. */
        return '\\';
    case 0x5f: /* The left arrow is where Escape would be. */
        return ESCAPE;
    case 0x8d:
        return KEY_ENTER;
    case 0xa0:
        return ' ';
    case 0xa4:
        return '_';
    case 0xdd:
        return '|';
    default:
        return byte >= 0xc1 && byte <= 0xda ? byte - 0x80 : byte < 0x80 ? tolower(byte) : NO_KEY;
    }
}

static int plain_key(struct keyboard *keyboard, const struct terminal *terminal, uint8_t byte)
{
    if (byte == '\r')
        keyboard->state = AFTER_RETURN;
    if (byte == '\r' || byte == '\n')
        return KEY_ENTER;
    if (byte == '\0' || byte == CONTROL('S') || byte == CONTROL('Q')) /* Padding and flow control. */
        return NO_KEY;
    return terminal->petscii ? petscii_key(byte) : byte < 0x80 ? byte : NO_KEY;
}

static void hold(struct keyboard *keyboard, uint8_t byte)
{
    keyboard->length = MIN(keyboard->length, SEQUENCE_SIZE - 2); /* An endless sequence keeps only its ends. */
    keyboard->held[keyboard->length++] = (char)byte;
    keyboard->held[keyboard->length] = '\0';
}

/* If a slow link delays the rest of an arrow, its Escape has already gone out as a key. The rest must not follow. */
static bool continues_what_is_held(enum state state, uint8_t byte)
{
    if (state == AFTER_LONE_ESCAPE)
        return byte == '[' || byte == 'O';
    if (state == AFTER_LATE_O)
        return byte >= 'A' && byte <= 'D';
    return state == IN_SEQUENCE;
}

int keyboard_receive(struct keyboard *keyboard, const struct terminal *terminal, uint8_t byte,
                     uint8_t keys[static KEYBOARD_MOST_KEYS])
{
    enum state before = keyboard->state;
    int count = 0, key;

    keyboard->state = IDLE;
    if (before == AFTER_RETURN && (byte == '\n' || byte == '\0'))
        return 0;
    if (!continues_what_is_held(before, byte)) {
        if (before == AFTER_LATE_O)
            keys[count++] = 'O';
        keyboard->length = 0;
    }
    hold(keyboard, byte);
    if (before == AFTER_LONE_ESCAPE && byte == 'O') {
        keyboard->state = AFTER_LATE_O;
        return 0;
    }
    key = match(keyboard, terminal);
    if (key == NO_SEQUENCE && keyboard->length > 1) { /* No sequence matches: start again from this byte. */
        if (keyboard->length == 2 && keyboard->held[0] == ESCAPE)
            keys[count++] = ESCAPE;
        keyboard->length = 0;
        hold(keyboard, byte);
        key = match(keyboard, terminal);
    }
    if (key == NO_SEQUENCE)
        key = plain_key(keyboard, terminal, byte);
    if (key == UNFINISHED)
        keyboard->state = IN_SEQUENCE;
    else if (key != NO_KEY)
        keys[count++] = (uint8_t)key;
    return count;
}

int keyboard_timeout_ms(const struct keyboard *keyboard)
{
    enum { FOR_WHAT_MAY_BE_A_KEY = 100, FOR_THE_REST = 2000 };

    if (keyboard->state == AFTER_LATE_O || (keyboard->state == IN_SEQUENCE && keyboard->length == 1))
        return FOR_WHAT_MAY_BE_A_KEY;
    return keyboard->state == IN_SEQUENCE || keyboard->state == AFTER_LONE_ESCAPE ? FOR_THE_REST : 0;
}

int keyboard_time_out(struct keyboard *keyboard)
{
    bool lone = keyboard->state == IN_SEQUENCE && keyboard->length == 1 && keyboard->held[0] == ESCAPE;
    int key = lone ? ESCAPE : keyboard->state == AFTER_LATE_O ? 'O' : 0;

    keyboard->state = lone ? AFTER_LONE_ESCAPE : IDLE;
    return key;
}
