/* rogue -d: prints a made-up tombstone. */
#ifndef CLIENTS_TERMINAL_TOMBSTONE_H
#define CLIENTS_TERMINAL_TOMBSTONE_H

#include <stdbool.h>

/* The name comes from the ROGUEOPTS given, or else is the user's. Prints any failure. */
bool tombstone_print(const char *rogueopts);

#endif
