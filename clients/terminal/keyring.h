/* The play keys that a server has given this user. */
#ifndef CLIENTS_TERMINAL_KEYRING_H
#define CLIENTS_TERMINAL_KEYRING_H

#include "protocol/cells/format.h"
#include <stdbool.h>

struct destination;

/* Two lists, each newest first: every key, and those that the server did not know when they were last offered. */
#define KEYRING_ALL "keys"
#define KEYRING_UNKNOWN "unknown-keys"

/* Gives the key at that place in the list, or an empty one. Both functions print any failure. */
bool keyring_recall(const struct destination *server, const char *list, int place,
                    char key[static CELLS_PLAY_KEY_MAX + 1]);

/* Earlier keys are kept below it: a server that has forgotten one may yet be restored from a backup. */
bool keyring_add(const struct destination *server, const char *list, const char *key);

#endif
