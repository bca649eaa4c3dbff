/* rogue -d: a death that never happened. */
#ifndef CLIENTS_TERMINAL_TOMBSTONE_H
#define CLIENTS_TERMINAL_TOMBSTONE_H

#include <stdbool.h>

/* The name comes from the ROGUEOPTS given, or else is the user's. Reports a failure. */
bool tombstone_print(const char *rogueopts);

#endif
