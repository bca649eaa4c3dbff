#include "protocol/terminal/terminal.h"

#include <ctype.h>

#define SEQUENCE(text) \
    { \
        sizeof(text) - 1, 0, text \
    }

/* Backspace is not used, since it erases on some BBS terminals. */
#define ANSI(type, colors_to_use) \
    { \
        .name = (type), .palette = (colors_to_use), .columns = 80, .rows = 24, .ansi = true, \
        .clear = SEQUENCE("\033[H\033[2J"), .clear_line = SEQUENCE("\033[K"), .home = SEQUENCE("\033[H"), \
        .up = SEQUENCE("\033[A"), .down = SEQUENCE("\033[B"), .left = SEQUENCE("\033[D"), .right = SEQUENCE("\033[C"), \
        .address = {0, "\033[%i%p1%d;%p2%dH"}, .right_by = {0, "\033[%p1%dC"}, .standout = SEQUENCE("\033[7m"), \
        .plain = SEQUENCE("\033[m"), \
        .colors = {{0}, \
                   SEQUENCE("\033[31m"), \
                   SEQUENCE("\033[32m"), \
                   SEQUENCE("\033[33m"), \
                   SEQUENCE("\033[34m"), \
                   SEQUENCE("\033[35m"), \
                   SEQUENCE("\033[36m"), \
                   SEQUENCE("\033[37m")}, \
    }

const struct terminal terminal_ansi = ANSI("ansi", PALETTE_CAUTIOUS), terminal_bbs = ANSI("ansi-bbs", PALETTE_ON_DARK);

const struct sequence terminal_midtones[COLOR_COUNT] = {
    [COLOR_RED] = SEQUENCE("\033[31m"),          [COLOR_GREEN] = SEQUENCE("\033[38;5;28m"),
    [COLOR_YELLOW] = SEQUENCE("\033[38;5;130m"), [COLOR_MAGENTA] = SEQUENCE("\033[35m"),
    [COLOR_CYAN] = SEQUENCE("\033[38;5;30m"),
};

/* In the mixed-case set. Plain text is light grey, and the colors are the lighter ones, which read on any ground. */
#define PETSCII(type, width) \
    { \
        .name = (type), .columns = (width), .rows = 25, .petscii = true, .palette = PALETTE_ON_DARK, \
        .avoid_last_column = true, .setup = SEQUENCE("\x0e"), .clear = SEQUENCE("\x93"), .home = SEQUENCE("\x13"), \
        .up = SEQUENCE("\x91"), .down = SEQUENCE("\x11"), .left = SEQUENCE("\x9d"), .right = SEQUENCE("\x1d"), \
        .standout = SEQUENCE("\x12"), .plain = SEQUENCE("\x92\x9b"), .next_line = SEQUENCE("\r"), \
        .colors = {SEQUENCE("\x9b"), SEQUENCE("\x96"), SEQUENCE("\x99"), SEQUENCE("\x9e"), \
                   SEQUENCE("\x9a"), SEQUENCE("\x9c"), SEQUENCE("\x9f"), SEQUENCE("\x05")}, \
        .arrows = {SEQUENCE("\x9d"), SEQUENCE("\x11"), SEQUENCE("\x91"), SEQUENCE("\x1d")}, \
    }

const struct terminal terminal_petscii40 = PETSCII("petscii40", 40), terminal_petscii80 = PETSCII("petscii80", 80);

const struct terminal terminal_dumb = {.name = "dumb", .columns = 80, .rows = 24};

bool terminal_has_screen(const struct terminal *terminal)
{
    return terminal->clear.length > 0 && (terminal->address.text[0] != '\0' || terminal->petscii);
}

static uint8_t petscii_glyph(char glyph)
{
    switch (glyph) {
    case '"': /* A real one would start quote mode, in which cursor codes print. */
    case '`':
        return '\'';
    case '|':
        return 0xdd;
    case '_':
        return 0xa4;
    case '\\': /* Two squares on the same diagonal. */
        return 0xbf;
    case '{':
        return '(';
    case '}':
        return ')';
    case '~':
        return '-';
    default:
        return islower(glyph) ? (uint8_t)toupper(glyph) : isupper(glyph) ? (uint8_t)glyph | 0x80 : (uint8_t)glyph;
    }
}

uint8_t terminal_glyph(const struct terminal *terminal, char glyph)
{
    if (terminal->petscii)
        return petscii_glyph(glyph);
    return glyph == '~' && terminal->no_tilde ? '-' : (uint8_t)glyph;
}
