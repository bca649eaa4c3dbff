#include "server/links/printer.h"

#include "protocol/terminal/terminal.h"
#include "protocol/text.h"
#include "protocol/wire.h"
#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_LINE = 1024 };

static void end_line(const struct paper *paper, struct wire *out)
{
    wire_put(out, "\r\n", paper->terminal->petscii && !paper->plain ? 1 : 2);
}

static void step_back(const struct paper *paper, struct wire *out)
{
    wire_put(out, paper->terminal->petscii ? paper->terminal->left.bytes : "\b", 1);
}

static uint8_t encode(const struct paper *paper, char character)
{
    return paper->plain ? (uint8_t)toupper(character) : terminal_glyph(paper->terminal, character);
}

static void print_line(const struct paper *paper, const char *text, struct wire *out)
{
    while (*text != '\0') {
        struct text_line line = text_take_line(&text, paper->columns > 0 ? paper->columns - 1 : LONGEST_LINE);

        for (int i = 0; i < line.length; i++)
            wire_put(out, &(uint8_t){encode(paper, line.start[i])}, 1);
        if (*text != '\0')
            end_line(paper, out);
    }
}

/* What follows a backspace is not farther along the line, so it is measured afresh. */
void printer_print(const struct paper *paper, const char *text, struct wire *out)
{
    while (*text != '\0') {
        int length = (int)strcspn(text, "\n\b");
        char line[LONGEST_LINE];

        snprintf(line, sizeof line, "%.*s", length, text);
        print_line(paper, line, out);
        text += length;
        if (*text == '\n')
            end_line(paper, out);
        else if (*text == '\b')
            step_back(paper, out);
        text += *text != '\0';
    }
}
