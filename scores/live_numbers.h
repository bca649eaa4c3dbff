/* A game in progress is named to watchers by the id of its save, which no other game ever has. */
#ifndef SCORES_LIVE_NUMBERS_H
#define SCORES_LIVE_NUMBERS_H

#include "scores/accounts.h"

/* For a game that is not stored, and may never be: no later start of the server gives out its number. */
void live_numbers_reserve(struct database *database, int64_t number);

/* False unless it is still in progress, and no contest keeps it secret. */
bool live_numbers_find_player(struct database *database, int64_t number, struct account *account);
/* The number that it was given when it finished, or 0. */
int64_t live_numbers_find_result(struct database *database, int64_t number);

#endif
