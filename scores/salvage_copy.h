/* The first half of a salvage: each row that can be read from a damaged file, copied to the same table of a new one. */
#ifndef SCORES_SALVAGE_COPY_H
#define SCORES_SALVAGE_COPY_H

#include "scores/database.h"
#include <stdio.h>

/*
 * `to` must be an empty draft, and ends up in the format of `from`, whose rows may no longer agree with each other.
 * Each damaged table gets a line in `report`, and its name in the temporary table `damaged_tables`.
 */
void salvage_copy(const char *from, struct database *to, FILE *report);

#endif
