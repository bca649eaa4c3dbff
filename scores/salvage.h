/* Makes a sound database of all that can be read from a damaged one, and of what was set aside. */
#ifndef SCORES_SALVAGE_H
#define SCORES_SALVAGE_H

#include "scores/database.h"
#include <stdio.h>

struct salvage_paths {
    const char *database; /* No connection may have it open. Its log is folded into it, and nothing else changes. */
    const char *set_aside;
    const char *journal; /* NULL for none. */
    const char *result;  /* Must not exist. It is not synced. */
};

/* Writes to `report` what was lost and what was put back. On failure, the reason is in `error`. */
bool salvage(const struct salvage_paths *paths, FILE *report, char error[static DATABASE_ERROR_SIZE]);

#endif
