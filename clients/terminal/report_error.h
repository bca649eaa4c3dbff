/* How rogue reports a failure. */
#ifndef CLIENTS_TERMINAL_REPORT_ERROR_H
#define CLIENTS_TERMINAL_REPORT_ERROR_H

#include <err.h>
#include <stdbool.h>

/* Prints a line to stderr and yields false, for `return report_error(...)`. */
#define report_error(...) (warnx(__VA_ARGS__), false)

#endif
