/*
 * Deletes players. They are gone at once, with their games in progress. Their finished games then belong to no one,
 * and stay on the lists unless the deletion takes all.
 */
#ifndef SCORES_DELETION_H
#define SCORES_DELETION_H

#include "scores/chores.h"

enum deletion { DELETION_TAKES_RECORDINGS, DELETION_TAKES_ALL };

void deletion_begin(struct database *database, int64_t player, enum deletion deletion);

/* Removes the scores that were imported under this name, in any letter case. Returns how many. */
int deletion_remove_imported(struct database *database, const char *name);

/* A piece of the chore that goes through their finished games. Returns whether there may be more. */
bool deletion_continue(struct database *database, struct chore *chore);

#endif
