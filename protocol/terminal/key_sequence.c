#include "protocol/terminal/key_sequence.h"

#include "protocol/common.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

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

/* Escape [ and one letter. */
static int short_key(int final)
{
    switch (final) {
    case 'M':
    case 't':
    case 'T':
        return SEQUENCE_OPENS_CLICK;
    case 'K': /* SyncTERM's End, Page Up and Page Down. */
        return KEY_SOUTHWEST;
    case 'V':
        return KEY_NORTHEAST;
    case 'U':
        return KEY_SOUTHEAST;
    default:
        return NO_KEY;
    }
}

/* Escape [ or Escape O, then numbers, then a final byte. */
static int ansi_key(const char *sequence, int length)
{
    enum { PASTE_START = 200, PASTE_END = 201 };
    int final = sequence[length - 1], key;
    bool small_arrow = length == 3 && final >= 'a' && final <= 'd', modified;
    char *rest;
    long number = strtol(sequence + 2, &rest, 10);
    bool ends_in_dollar = length > 3 && strcmp(rest, "$") == 0; /* As rxvt's keys do. In a report, more follows it. */

    if (length == 2 || (final < '@' && !ends_in_dollar) || (length == 3 && final == '['))
        return SEQUENCE_UNFINISHED;
    if (strchr("[<=>?", sequence[2])) /* The Linux console's function keys, and a terminal's reports. */
        return NO_KEY;
    if (final == '~' && (number == PASTE_START || number == PASTE_END))
        return number == PASTE_START ? KEY_PASTE_START : KEY_PASTE_END;
    if (isalpha(final) && *rest == ';' && number > 1) /* A cursor address that has been echoed. */
        return NO_KEY;
    key = sequence[1] == 'O' ? keypad_key(final) : length == 3 ? short_key(final) : NO_KEY;
    if (key != NO_KEY)
        return key;
    /* rxvt marks Shift and Ctrl by the final byte, xterm by a second number. */
    modified = small_arrow || final == '$' || final == '^' || (*rest == ';' && strtol(rest + 1, NULL, 10) > 1);
    key = cursor_key(small_arrow ? toupper(final) : final, number);
    return modified && key >= KEY_WEST ? key + KEY_RUN_OFFSET : key;
}

static int vt52_key(const char *sequence, int length)
{
    if (sequence[1] == '?')
        return length == 2 ? SEQUENCE_UNFINISHED : keypad_key(sequence[2]);
    if (sequence[1] >= 'P' && sequence[1] <= 'S') /* The keypad's top row. */
        return NO_KEY;
    if (sequence[1] == 'E' || sequence[1] == 'F' || sequence[1] == 'H') /* xterm's, when it acts as one. */
        return cursor_key(sequence[1], 0);
    return SEQUENCE_NONE;
}

static int escape_key(const char *sequence, int length, const struct terminal *terminal)
{
    int key = length > 1 && terminal->vt52_keypad ? vt52_key(sequence, length) : SEQUENCE_NONE;

    if (key != SEQUENCE_NONE)
        return key;
    if (length == 1)
        return SEQUENCE_UNFINISHED;
    if (!isprint((uint8_t)sequence[length - 1]))
        return SEQUENCE_NONE;
    if (sequence[1] == '[' || sequence[1] == 'O')
        return ansi_key(sequence, length);
    if (sequence[1] == '/') /* A VT52 says what it is. */
        return length == 2 ? SEQUENCE_UNFINISHED : NO_KEY;
    if (strchr("P]X^_", sequence[1]))
        return SEQUENCE_OPENS_STRING;
    return sequence[1] == '\\' ? NO_KEY : SEQUENCE_NONE;
}

int key_sequence_match(const char *held, int length, const struct terminal *terminal)
{
    bool begun = false;
    int key = SEQUENCE_NONE;

    for (int i = 0; i < ARROW_COUNT; i++) {
        const struct sequence *arrow = &terminal->arrows[i];

        if (arrow->length >= length && memcmp(arrow->bytes, held, length) == 0) {
            if (arrow->length == length)
                return KEY_WEST + i;
            begun = true;
        }
    }
    if (held[0] == ESCAPE && !terminal->petscii)
        key = escape_key(held, length, terminal);
    return key == SEQUENCE_NONE && begun ? SEQUENCE_UNFINISHED : key;
}
