/* Turns an entry of the system's terminfo into our own table. Nothing else in this folder reads files. */
#ifndef PROTOCOL_TERMINAL_TERMINFO_H
#define PROTOCOL_TERMINAL_TERMINFO_H

#include <stdbool.h>

struct terminal;

/* Fills in a terminal that has only its name. Delays become as much padding as they take at `baud`. */
bool terminfo_read(struct terminal *terminal, int baud);

#endif
