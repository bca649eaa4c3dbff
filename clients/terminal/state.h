/* What rogue remembers of each server, in files that only the user can read: ~/.local/state/rogue/HOST:PORT.KIND. */
#ifndef CLIENTS_TERMINAL_STATE_H
#define CLIENTS_TERMINAL_STATE_H

#include <stdbool.h>
#include <stddef.h>

struct destination;

/* Both print any failure. A file that is not there reads as empty. A write happens wholly or not at all. */
bool state_read(const struct destination *server, const char *kind, char *text, size_t size);
bool state_write(const struct destination *server, const char *kind, const char *text);

#endif
