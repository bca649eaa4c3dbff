/* What a kind of terminal understands, as a plain table. */
#ifndef PROTOCOL_TERMINAL_TERMINAL_H
#define PROTOCOL_TERMINAL_TERMINAL_H

#include <stdbool.h>
#include <stdint.h>

enum { SEQUENCE_SIZE = 24, PATTERN_SIZE = 96, TERMINAL_NAME_SIZE = 48 };

/* A length of 0 means that the terminal cannot do it. */
struct sequence {
    uint8_t length;
    uint8_t padding; /* NULs to send after it, while the terminal is busy. */
    char bytes[SEQUENCE_SIZE];
};

/* In terminfo's language. */
struct pattern {
    uint8_t padding;
    char text[PATTERN_SIZE];
};

/* In ANSI's order, but for the first, which is whatever text usually has. */
enum color {
    COLOR_PLAIN,
    COLOR_RED,
    COLOR_GREEN,
    COLOR_YELLOW,
    COLOR_BLUE,
    COLOR_MAGENTA,
    COLOR_CYAN,
    COLOR_WHITE,
    COLOR_COUNT
};

/* Yellow, green and cyan cannot be read on white, which is what some terminals have behind their text. */
enum palette {
    PALETTE_CAUTIOUS, /* The background is unknown, so only red and magenta are used. */
    PALETTE_ON_DARK,
    PALETTE_MIDTONES, /* Out of 256 colors, those that can be read on black and on white. */
};

enum { ARROW_COUNT = 8 };

struct terminal {
    char name[TERMINAL_NAME_SIZE];
    int columns, rows; /* Unless the client says otherwise. */
    bool petscii;
    bool ansi;              /* May be sent UTF-8 or code page 437, if the player asks. */
    bool vt52_keypad;       /* Escape ? and a letter. */
    bool avoid_last_column; /* Writing there can push the rows below down. */
    bool standout_smears;   /* Standout must be off while the cursor moves. */
    bool no_tilde;
    struct sequence setup, clear, clear_line, home, up, down, left, right;
    struct sequence
        next_line; /* To the start of the next row. Only for terminals without `address`. May end standout. */
    struct pattern address, right_by;
    struct sequence standout, plain; /* `plain` ends both standout and color. */
    enum palette palette;
    struct sequence colors[COLOR_COUNT];
    struct sequence arrows[ARROW_COUNT]; /* What they send, in the order of hjklyubn. */
};

extern const struct sequence terminal_midtones[COLOR_COUNT];
extern const struct terminal terminal_ansi, terminal_bbs, terminal_petscii40, terminal_petscii80, terminal_dumb;

/* False if it can only print lines. */
bool terminal_has_screen(const struct terminal *terminal);

/* The byte that shows a printable ASCII character, or the nearest thing to it. */
uint8_t terminal_glyph(const struct terminal *terminal, char glyph);

#endif
