/* Deletes players. They are gone at once, with their games in progress. Their finished games stay, and belong to no
 * one. */
#ifndef SCORES_DELETION_H
#define SCORES_DELETION_H

#include "scores/chores.h"

enum deletion { DELETION_KEEPS_RECORDINGS, DELETION_TAKES_RECORDINGS };

void deletion_begin(struct database *database, int64_t player, enum deletion deletion);

/* A piece of the chore that goes through their finished games. Returns whether there may be more. */
bool deletion_continue(struct database *database, struct chore *chore);

#endif
