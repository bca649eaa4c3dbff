#include "server/links/printer.h"

#include "protocol/terminal/terminal.h"
#include "protocol/text.h"
#include "protocol/wire.h"
#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_LINE = 1024 };

static void end_line(const struct print_format *format, struct wire *out)
{
    wire_put(out, "\r\n", format->terminal->petscii && !format->plain ? 1 : 2);
}

static void step_back(const struct print_format *format, struct wire *out)
{
    wire_put(out, format->terminal->petscii ? format->terminal->left.bytes : "\b", 1);
}

static uint8_t encode(const struct print_format *format, char character)
{
    return format->plain ? (uint8_t)toupper(character) : terminal_glyph(format->terminal, character);
}

static void print_line(const struct print_format *format, const char *text, struct wire *out)
{
    while (*text != '\0') {
        struct text_line line = text_take_line(&text, format->columns > 0 ? format->columns - 1 : LONGEST_LINE);

        for (int i = 0; i < line.length; i++)
            wire_put(out, &(uint8_t){encode(format, line.start[i])}, 1);
        if (*text != '\0')
            end_line(format, out);
    }
}

/* What follows a backspace is not farther along the line, so it is measured afresh. */
void printer_print(const struct print_format *format, const char *text, struct wire *out)
{
    while (*text != '\0') {
        int length = (int)strcspn(text, "\n\b");
        char line[LONGEST_LINE];

        snprintf(line, sizeof line, "%.*s", length, text);
        print_line(format, line, out);
        text += length;
        if (*text == '\n')
            end_line(format, out);
        else if (*text == '\b')
            step_back(format, out);
        text += *text != '\0';
    }
}
