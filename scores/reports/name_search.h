/* Finds the owners, as boards.c numbers them, of the games that are shown under names with a given start. */
#ifndef SCORES_REPORTS_NAME_SEARCH_H
#define SCORES_REPORTS_NAME_SEARCH_H

#include "scores/database.h"

/* Steps past any spaces that begin `prefix`, unless an imported name begins with them too. */
const char *name_search_trim(struct database *database, const char *prefix);

/* Sets `count`. False if there may be more than `most`. */
bool name_search_owners(struct database *database, const char *prefix, int64_t *owners, int most, int *count);

#endif
