/* Lines of text for a terminal, with no use of its cursor. */
#ifndef SERVER_LINKS_PRINTER_H
#define SERVER_LINKS_PRINTER_H

struct terminal;
struct wire;

/* Folds each line to fit `columns`. Besides what is printable, `text` may hold newlines and backspaces. */
void printer_print(const struct terminal *terminal, int columns, const char *text, struct wire *out);

#endif
