#include "server/links/printer.h"

#include "protocol/terminal/terminal.h"
#include "protocol/text.h"
#include "protocol/wire.h"
#include <stdio.h>
#include <string.h>

enum { LONGEST_LINE = 1024 };

static void end_line(const struct terminal *terminal, struct wire *out)
{
    wire_put(out, "\r\n", terminal->petscii ? 1 : 2);
}

static void print_line(const struct terminal *terminal, int width, const char *line, struct wire *out)
{
    while (*line != '\0') {
        int length = text_line_length(line, width);

        for (int i = 0; i < length; i++)
            wire_put(out, &(uint8_t){terminal_glyph(terminal, line[i])}, 1);
        line += length + strspn(line + length, " ");
        if (*line != '\0')
            end_line(terminal, out);
    }
}

void printer_print(const struct terminal *terminal, int columns, const char *text, struct wire *out)
{
    while (*text != '\0') {
        int length = (int)strcspn(text, "\n");
        char line[LONGEST_LINE];

        snprintf(line, sizeof line, "%.*s", length, text);
        print_line(terminal, columns - 1, line, out);
        text += length;
        if (*text == '\n') {
            end_line(terminal, out);
            text++;
        }
    }
}
