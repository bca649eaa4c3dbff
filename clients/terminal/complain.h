/* How rogue reports a failure. */
#ifndef CLIENTS_TERMINAL_COMPLAIN_H
#define CLIENTS_TERMINAL_COMPLAIN_H

#include <err.h>
#include <stdbool.h>

/* Prints a line and is false, for `return complain(...)`. */
#define complain(...) (warnx(__VA_ARGS__), false)

#endif
