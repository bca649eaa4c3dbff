#include "protocol/terminal/keyboard.h"

#include "protocol/common.h"
#include "protocol/terminal/key_sequence.h"
#include <ctype.h>
#include <string.h>

enum state {
    IDLE,
    AFTER_RETURN,
    IN_SEQUENCE,
    AFTER_LONE_ESCAPE, /* Which has been given out as a key, and is still held. */
    AFTER_LATE_OPENER, /* That, and then an O, a P or a ], which may be a key or the rest of a sequence. */
    IN_MOUSE_REPORT,
    IN_STRING, /* DCS, OSC and their kin: any text, up to a terminator. */
    AFTER_ESCAPE_IN_STRING,
};
enum letter_case { CASE_UNKNOWN, CASE_PETSCII, CASE_ASCII };

/* In eight bits, each of these stands for Escape and the byte that is C1_OFFSET lower. */
enum { C1_SS3 = 0x8f, C1_DCS = 0x90, C1_CSI = 0x9b, C1_ST = 0x9c, C1_OSC = 0x9d, C1_OFFSET = 0x40 };

/*
 * A Commodore sends its small letters as ASCII's capitals, and its capitals as c1 to da, or 61 to 7a. SyncTERM in its
 * upper-case font sends ASCII. The first letter tells which: it is a choice in the lobby, typed without Shift.
 */
static int petscii_letter(struct keyboard *keyboard, uint8_t byte)
{
    if (byte > DELETE) {
        keyboard->letter_case = CASE_PETSCII;
        return byte - 0x80;
    }
    if (keyboard->letter_case == CASE_UNKNOWN)
        keyboard->letter_case = islower(byte) ? CASE_ASCII : CASE_PETSCII;
    if (keyboard->letter_case == CASE_ASCII)
        return byte;
    return islower(byte) ? toupper(byte) : tolower(byte);
}

static int petscii_key(struct keyboard *keyboard, uint8_t byte)
{
    if ((byte <= DELETE && isalpha(byte)) || (byte >= 0xc1 && byte <= 0xda))
        return petscii_letter(keyboard, byte);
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
    default: /* Control keys come before a0, and graphics after. */
        return byte <= DELETE ? byte : byte < 0xa0 ? NO_KEY : KEY_NOT_ASCII;
    }
}

static void hold(struct keyboard *keyboard, uint8_t byte)
{
    keyboard->length = MIN(keyboard->length, SEQUENCE_SIZE - 2); /* An endless sequence keeps only its ends. */
    keyboard->held[keyboard->length++] = (char)byte;
    keyboard->held[keyboard->length] = '\0';
}

static uint8_t utf8_continuations(uint8_t lead)
{
    return lead < 0xc2 ? 0 : lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : lead < 0xf5 ? 3 : 0;
}

/* Some of these bytes are controls to one terminal and letters to another, so they are taken as both. */
static int high_key(struct keyboard *keyboard, uint8_t byte)
{
    keyboard->continuations = utf8_continuations(byte);
    if (byte == C1_DCS || byte == C1_OSC)
        keyboard->state = IN_STRING;
    if (byte == C1_CSI || byte == C1_SS3) {
        keyboard->length = 0;
        hold(keyboard, ESCAPE);
        hold(keyboard, byte - C1_OFFSET);
        keyboard->state = IN_SEQUENCE;
    }
    return KEY_NOT_ASCII;
}

static int plain_key(struct keyboard *keyboard, const struct terminal *terminal, uint8_t byte)
{
    if (byte == '\r')
        keyboard->state = AFTER_RETURN;
    if (byte == '\r' || byte == '\n')
        return KEY_ENTER;
    if (byte == '\0' || byte == CONTROL('S') || byte == CONTROL('Q')) /* Padding and flow control. */
        return NO_KEY;
    if (terminal->petscii)
        return petscii_key(keyboard, byte);
    return byte <= DELETE ? byte : high_key(keyboard, byte);
}

/* A sequence that a slow link split too widely has cost an Escape already; its tail must not be typed as well. */
static bool continues_what_is_held(const struct keyboard *keyboard, enum state state, uint8_t byte)
{
    const char *followers = "";

    if (state == IN_SEQUENCE || state == AFTER_ESCAPE_IN_STRING)
        return true;
    if (state == AFTER_LONE_ESCAPE)
        followers = "[OP]";
    else if (state == AFTER_LATE_OPENER)
        followers = keyboard->held[1] == 'O' ? "ABCD" : keyboard->held[1] == 'P' ? "0123456789>!=" : "0123456789";
    return byte != '\0' && strchr(followers, byte);
}

/* A button, a column and a row. Each is a byte, or in xterm's UTF-8 mode a character of up to two. */
static void skip_mouse_byte(struct keyboard *keyboard, uint8_t byte)
{
    keyboard->continuations = utf8_continuations(byte) == 1;
    keyboard->coordinates--;
    if (keyboard->coordinates == 0)
        keyboard->state = IDLE;
}

/* Returns false for a key that no report holds, and that someone who began a string by accident would try. */
static bool skip_string_byte(struct keyboard *keyboard, uint8_t byte)
{
    keyboard->continuations = utf8_continuations(byte);
    if (byte == '\a' || byte == C1_ST || byte == CONTROL('X'))
        keyboard->state = IDLE;
    if (byte == ESCAPE) {
        keyboard->length = 0;
        hold(keyboard, byte);
        keyboard->state = AFTER_ESCAPE_IN_STRING;
    }
    return byte != '\r' && byte != CONTROL('C');
}

/* Returns whether the byte is the inside of a report or of a character, and so has been dealt with. */
static bool skip(struct keyboard *keyboard, uint8_t byte)
{
    if (keyboard->continuations > 0 && (byte & 0xc0) == 0x80) {
        keyboard->continuations--;
        return true;
    }
    keyboard->continuations = 0;
    if (keyboard->state == IN_MOUSE_REPORT) {
        skip_mouse_byte(keyboard, byte);
        return true;
    }
    return keyboard->state == IN_STRING && skip_string_byte(keyboard, byte);
}

/* Escape [ M is a click. In xterm's highlight tracking, t and T end a drag. */
static uint8_t mouse_report_size(char final)
{
    return final == 't' ? 2 : final == 'T' ? 6 : 3;
}

/* Moves to the state that a match leads to. Returns whether the match is a key. */
static bool follow(struct keyboard *keyboard, int matched)
{
    if (matched == SEQUENCE_UNFINISHED)
        keyboard->state = IN_SEQUENCE;
    if (matched == SEQUENCE_OPENS_STRING)
        keyboard->state = IN_STRING;
    if (matched == SEQUENCE_OPENS_CLICK) {
        keyboard->state = IN_MOUSE_REPORT;
        keyboard->coordinates = mouse_report_size(keyboard->held[2]);
    }
    if (matched == KEY_PASTE_START || matched == KEY_PASTE_END)
        keyboard->pasting = matched == KEY_PASTE_START;
    return matched > NO_KEY;
}

int keyboard_receive(struct keyboard *keyboard, const struct terminal *terminal, uint8_t byte,
                     uint8_t keys[static KEYBOARD_MOST_KEYS])
{
    enum state before = keyboard->state;
    int count = 0, key;

    if (skip(keyboard, byte))
        return 0;
    keyboard->state = IDLE;
    if (before == AFTER_RETURN && (byte == '\n' || byte == '\0'))
        return 0;
    if (!continues_what_is_held(keyboard, before, byte)) {
        if (before == AFTER_LATE_OPENER)
            keys[count++] = (uint8_t)keyboard->held[1];
        keyboard->length = 0;
    }
    hold(keyboard, byte);
    if (before == AFTER_LONE_ESCAPE && keyboard->length == 2 && byte != '[') {
        keyboard->state = AFTER_LATE_OPENER;
        return 0;
    }
    key = key_sequence_match(keyboard->held, keyboard->length, terminal);
    if (key == SEQUENCE_NONE && keyboard->length > 1) { /* What was held led nowhere: start again from this byte. */
        if (keyboard->length == 2 && keyboard->held[0] == ESCAPE)
            keys[count++] = ESCAPE;
        keyboard->length = 0;
        hold(keyboard, byte);
        key = key_sequence_match(keyboard->held, keyboard->length, terminal);
    }
    if (key == SEQUENCE_NONE)
        key = plain_key(keyboard, terminal, byte);
    if (follow(keyboard, key))
        keys[count++] = (uint8_t)key;
    return count;
}

int keyboard_timeout_ms(const struct keyboard *keyboard)
{
    enum { FOR_WHAT_MAY_BE_A_KEY = 100, FOR_THE_REST = 2000 };

    if (keyboard->state == AFTER_LATE_OPENER || (keyboard->state == IN_SEQUENCE && keyboard->length == 1))
        return FOR_WHAT_MAY_BE_A_KEY;
    return keyboard->pasting || (keyboard->state != IDLE && keyboard->state != AFTER_RETURN) ? FOR_THE_REST : 0;
}

int keyboard_time_out(struct keyboard *keyboard)
{
    enum state before = keyboard->state;
    bool was_pasting = keyboard->pasting;

    keyboard->state = IDLE;
    if (before == IN_SEQUENCE && keyboard->length == 1 && keyboard->held[0] == ESCAPE) {
        keyboard->state = AFTER_LONE_ESCAPE;
        return ESCAPE;
    }
    if (before == AFTER_LATE_OPENER)
        return keyboard->held[1];
    keyboard->pasting = false;
    return was_pasting ? KEY_PASTE_END : 0;
}

/* The recent choices vote, so that one typed with Shift neither reverses the case nor leaves it reversed. */
void keyboard_note_choice(struct keyboard *keyboard, uint8_t byte)
{
    enum { MOST_LEAD = 2 };
    int lead = keyboard->ascii_lead + (islower(byte) ? 1 : -1);

    if (byte > DELETE || !isalpha(byte))
        return;
    keyboard->ascii_lead = (int8_t)CLAMP(lead, -MOST_LEAD, MOST_LEAD);
    keyboard->letter_case = lead > 0 ? CASE_ASCII : CASE_PETSCII;
}

void keyboard_forget_terminal(struct keyboard *keyboard)
{
    keyboard->ascii_lead = 0;
    keyboard->letter_case = CASE_UNKNOWN;
}
