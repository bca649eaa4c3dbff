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

/* Copies a capability without its delays, such as $<5>, and returns the padding that they come to. */
static uint8_t strip_delays(const struct entry_reader *reader, enum unibi_string capability,
                            char text[static PATTERN_SIZE])
{
    const char *from = unibi_get_str(reader->entry, capability);
    double milliseconds = 0;
    size_t length = 0;

    for (; from && *from; from++) {
        const char *end = strncmp(from, "$<", 2) == 0 ? strchr(from, '>') : NULL;

        if (end) {
            milliseconds += strtod(from + 2, NULL);
            from = end;
        } else if (length == PATTERN_SIZE - 1) {
            length = 0;
            break;
        } else {
            text[length++] = *from;
        }
    }
    text[length] = '\0';
    if (unibi_get_bool(reader->entry, unibi_no_pad_char) ||
        reader->baud < unibi_get_num(reader->entry, unibi_padding_baud_rate))
        return 0;
    return (uint8_t)MIN(milliseconds * reader->baud / 10000 + 0.999, UINT8_MAX);
}

static struct pattern read_pattern(const struct entry_reader *reader, enum unibi_string capability)
{
    struct pattern pattern;

    pattern.padding = strip_delays(reader, capability, pattern.text);
    return pattern;
}

static struct sequence read_sequence(const struct entry_reader *reader, enum unibi_string capability, int parameter)
{
    struct pattern pattern = read_pattern(reader, capability);
    struct sequence sequence = {.padding = pattern.padding};
    unibi_var_t parameters[9] = {unibi_var_from_num(parameter)};
    size_t length = strlen(pattern.text);

    if (parameter > 0)
        length = unibi_run(pattern.text, parameters, sequence.bytes, sizeof sequence.bytes);
    else
        memcpy(sequence.bytes, pattern.text, MIN(length, sizeof sequence.bytes));
    /* A newline can scroll, and may be turned into two characters on the way. To telnet, 255 starts a command. */
    if (length > sizeof sequence.bytes || memchr(sequence.bytes, '\n', length) ||
        memchr(sequence.bytes, UINT8_MAX, length))
        return (struct sequence){0};
    sequence.length = (uint8_t)length;
    return sequence;
}

static void read_movement(const struct entry_reader *reader, struct terminal *terminal)
{
    static const enum unibi_string arrows[ARROW_COUNT] = {unibi_key_left, unibi_key_down, unibi_key_up,
                                                          unibi_key_right};

    terminal->clear = read_sequence(reader, unibi_clear_screen, 0);
    terminal->clear_line = read_sequence(reader, unibi_clr_eol, 0);
    terminal->home = read_sequence(reader, unibi_cursor_home, 0);
    terminal->up = read_sequence(reader, unibi_cursor_up, 0);
    terminal->down = read_sequence(reader, unibi_cursor_down, 0);
    terminal->left = read_sequence(reader, unibi_cursor_left, 0);
    terminal->right = read_sequence(reader, unibi_cursor_right, 0);
    terminal->address = read_pattern(reader, unibi_cursor_address);
    terminal->right_by = read_pattern(reader, unibi_parm_right_cursor);
    for (int i = 0; i < ARROW_COUNT; i++) {
        const char *sent = unibi_get_str(reader->entry, arrows[i]);

        if (sent && strlen(sent) <= SEQUENCE_SIZE)
            memcpy(terminal->arrows[i].bytes, sent, terminal->arrows[i].length = (uint8_t)strlen(sent));
    }
    if (terminal->right.length == 1 && terminal->right.bytes[0] == ' ')
        terminal->right.length = 0;
}

static void read_styles(const struct entry_reader *reader, struct terminal *terminal)
{
    enum unibi_string standout = unibi_enter_standout_mode;

    /* Where a change of style takes up a cell, it would shift the map. */
    if (unibi_get_num(reader->entry, unibi_magic_cookie_glitch) > 0)
        return;
    /* Standout is italics on some, where reverse is what is wanted. */
    if (terminal->ansi && read_sequence(reader, unibi_enter_reverse_mode, 0).length > 0)
        standout = unibi_enter_reverse_mode;
    terminal->plain = read_sequence(reader, unibi_exit_standout_mode, 0);
    if (terminal->ansi) {
        terminal->plain = terminal_ansi.plain;
        terminal->plain.padding = read_pattern(reader, unibi_exit_attribute_mode).padding;
    }
    if (terminal->plain.length > 0)
        terminal->standout = read_sequence(reader, standout, 0);
    terminal->standout_smears = !unibi_get_bool(reader->entry, unibi_move_standout_mode);
    if (terminal->ansi && unibi_get_num(reader->entry, unibi_max_colors) >= COLOR_COUNT)
        memcpy(terminal->colors, terminal_ansi.colors, sizeof terminal->colors);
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
    unibi_destroy(entry);
    return true;
}
