#include "protocol/terminal/terminfo.h"

#include "protocol/common.h"
#include "protocol/terminal/terminal.h"
#include <stdlib.h>
#include <string.h>
#include <unibilium.h>

struct entry_reader {
    const unibi_term *entry;
    int baud;
};

/* A character takes ten bits on the line. */
static uint8_t padding_for(const struct entry_reader *reader, double milliseconds)
{
    if (unibi_get_bool(reader->entry, unibi_no_pad_char) ||
        reader->baud < unibi_get_num(reader->entry, unibi_padding_baud_rate))
        return 0;
    return (uint8_t)MIN(milliseconds * reader->baud / 10000 + 0.999, UINT8_MAX);
}

/* Its delays, such as $<5>, become padding. One that is missing or too long is empty. */
static struct pattern read_pattern(const struct entry_reader *reader, enum unibi_string capability)
{
    struct pattern pattern = {0};
    double milliseconds = 0;
    size_t length = 0;

    for (const char *from = unibi_get_str(reader->entry, capability); from && *from; from++) {
        const char *end = strncmp(from, "$<", 2) == 0 ? strchr(from, '>') : NULL;

        if (end) {
            milliseconds += strtod(from + 2, NULL);
            from = end;
        } else if (length == PATTERN_SIZE - 1) {
            return (struct pattern){0};
        } else {
            pattern.text[length++] = *from;
        }
    }
    pattern.padding = padding_for(reader, milliseconds);
    return pattern;
}

static struct sequence sequence_of(const char *text, uint8_t padding)
{
    struct sequence sequence = {.padding = padding};

    if (strlen(text) <= sizeof sequence.bytes) {
        sequence.length = (uint8_t)strlen(text);
        memcpy(sequence.bytes, text, sequence.length);
    }
    return sequence;
}

static struct sequence read_sequence(const struct entry_reader *reader, enum unibi_string capability)
{
    struct pattern pattern = read_pattern(reader, capability);

    /* A newline can scroll, and may be turned into two characters on the way. To telnet, 255 starts a command. */
    return strpbrk(pattern.text, "\n\xff") ? (struct sequence){0} : sequence_of(pattern.text, pattern.padding);
}

static void read_arrows(const unibi_term *entry, struct terminal *terminal)
{
    static const enum unibi_string arrows[ARROW_COUNT] = {unibi_key_left,  unibi_key_down, unibi_key_up,
                                                          unibi_key_right, unibi_key_home, unibi_key_ppage,
                                                          unibi_key_end,   unibi_key_npage};

    for (int i = 0; i < ARROW_COUNT; i++)
        if (unibi_get_str(entry, arrows[i]))
            terminal->arrows[i] = sequence_of(unibi_get_str(entry, arrows[i]), 0);
}

static void read_movement(const struct entry_reader *reader, struct terminal *terminal)
{
    terminal->clear = read_sequence(reader, unibi_clear_screen);
    terminal->clear_line = read_sequence(reader, unibi_clr_eol);
    terminal->home = read_sequence(reader, unibi_cursor_home);
    terminal->up = read_sequence(reader, unibi_cursor_up);
    terminal->down = read_sequence(reader, unibi_cursor_down);
    terminal->left = read_sequence(reader, unibi_cursor_left);
    terminal->right = read_sequence(reader, unibi_cursor_right);
    terminal->address = read_pattern(reader, unibi_cursor_address);
    terminal->right_by = read_pattern(reader, unibi_parm_right_cursor);
    if (terminal->right.length == 1 && terminal->right.bytes[0] == ' ') /* It would rub out what it passes. */
        terminal->right.length = 0;
}

static void read_styles(const struct entry_reader *reader, struct terminal *terminal)
{
    enum unibi_string standout = unibi_enter_standout_mode;

    /* Where a change of style takes up a cell, it would shift the map. */
    if (unibi_get_num(reader->entry, unibi_magic_cookie_glitch) > 0)
        return;
    /* Standout is italics on some, where reverse is what is wanted. */
    if (terminal->ansi && read_sequence(reader, unibi_enter_reverse_mode).length > 0)
        standout = unibi_enter_reverse_mode;
    terminal->plain = read_sequence(reader, unibi_exit_standout_mode);
    if (terminal->ansi) {
        terminal->plain = terminal_ansi.plain;
        terminal->plain.padding = read_pattern(reader, unibi_exit_attribute_mode).padding;
    }
    if (terminal->plain.length > 0)
        terminal->standout = read_sequence(reader, standout);
    terminal->standout_smears = !unibi_get_bool(reader->entry, unibi_move_standout_mode);
}

static bool is_kind(const struct terminal *terminal, const char *kind)
{
    return strncmp(terminal->name, kind, strlen(kind)) == 0;
}

/* The entries for xterm and PuTTY admit to eight colors, but both have had 256 for many years. */
static void read_colors(const unibi_term *entry, struct terminal *terminal)
{
    int count = unibi_get_num(entry, unibi_max_colors);

    if (!terminal->ansi || count < COLOR_COUNT)
        return;
    if (count >= 256 || is_kind(terminal, "xterm") || is_kind(terminal, "putty"))
        terminal->palette = PALETTE_MIDTONES;
    else if (is_kind(terminal, "linux"))
        terminal->palette = PALETTE_ON_DARK;
    memcpy(terminal->colors, terminal->palette == PALETTE_MIDTONES ? terminal_midtones : terminal_ansi.colors,
           sizeof terminal->colors);
}

bool terminfo_read(struct terminal *terminal, int baud)
{
    unibi_term *entry = unibi_from_term(terminal->name);
    struct entry_reader reader = {entry, baud};

    if (!entry)
        return false;
    terminal->columns =
        unibi_get_num(entry, unibi_columns) > 0 ? unibi_get_num(entry, unibi_columns) : terminal_ansi.columns;
    terminal->rows = unibi_get_num(entry, unibi_lines) > 0 ? unibi_get_num(entry, unibi_lines) : terminal_ansi.rows;
    read_movement(&reader, terminal);
    terminal->ansi = strncmp(terminal->address.text, "\033[", 2) == 0;
    terminal->vt52_keypad = strncmp(terminal->address.text, "\033Y", 2) == 0;
    terminal->no_tilde = unibi_get_bool(entry, unibi_tilde_glitch);
    if (terminal->ansi && terminal->down.length == 0)
        terminal->down = terminal_ansi.down;
    read_styles(&reader, terminal);
    read_colors(entry, terminal);
    read_arrows(entry, terminal);
    unibi_destroy(entry);
    return true;
}
