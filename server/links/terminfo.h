/* Turns an entry of the system's terminfo into our own table. It reads files, so it is not for the loop. */
#ifndef SERVER_LINKS_TERMINFO_H
#define SERVER_LINKS_TERMINFO_H

#include <stdbool.h>

struct terminal;

/* Fills in a terminal that has only its name. Delays become as much padding as they take at `baud`. */
bool terminfo_read(struct terminal *terminal, int baud);

#endif
