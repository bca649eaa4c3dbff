/* Lines of text for a terminal, with no use of its cursor. */
#ifndef SERVER_LINKS_PRINTER_H
#define SERVER_LINKS_PRINTER_H

#include <stdbool.h>

struct terminal;
struct wire;

struct print_format {
    const struct terminal *terminal;
    int columns; /* 0 leaves folding to the client. */
    bool plain;  /* Only capitals and CR LF, which can be read even if the terminal is not what it is taken for. */
};

/* Besides what is printable, `text` may hold newlines and backspaces. */
void printer_print(const struct print_format *format, const char *text, struct wire *out);

#endif
