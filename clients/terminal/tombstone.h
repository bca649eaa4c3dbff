/* rogue -d: prints a made-up tombstone. */
#ifndef CLIENTS_TERMINAL_TOMBSTONE_H
#define CLIENTS_TERMINAL_TOMBSTONE_H

/* The name comes from the ROGUEOPTS given, or else is the user's. */
void tombstone_print(const char *rogueopts);

#endif
