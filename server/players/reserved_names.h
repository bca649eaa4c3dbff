/* Names that would pass for the server's own staff. Only the operator, or a Unix user so named, can have one. */
#ifndef SERVER_PLAYERS_RESERVED_NAMES_H
#define SERVER_PLAYERS_RESERVED_NAMES_H

#include <stdbool.h>

/* Look-alikes count, such as R00t, adrnin and the_operator2. */
bool reserved_names_include(const char *name);

#endif
