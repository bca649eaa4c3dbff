/* The address ranges that the operator has banned, as text. */
#ifndef SCORES_BANS_H
#define SCORES_BANS_H

#include "scores/database.h"

/* False if nothing changed. */
bool bans_set(struct database *database, const char *range, bool banned);

/* All of them, separated by spaces, for the caller to free; NULL on failure. */
char *bans_list(struct database *database);

#endif
