/* Players as anyone may see them. */
#ifndef SCORES_REPORTS_PROFILES_H
#define SCORES_REPORTS_PROFILES_H

#include "scores/accounts.h"
#include "scores/reports/catalog.h"

struct profile {
    int64_t player, joined;
    int64_t games, wins, gold, turns; /* Totals of their games on the bots' board if `bot`, or else on the others. */
    char name[NAME_SIZE];
    bool bot;
};

/* Adds a ranked game to its player's totals, or with a change of -1 takes it away. */
void profiles_count(struct database *database, const struct score *score, int change);

/* By the name that they are shown under, in any letter case. */
bool profiles_find(struct database *database, const char *name, struct profile *profile);

/* In the order of the alphabet: those whose names begin with `prefix`, starting at `from`. Returns how many. */
int profiles_list(struct database *database, const char *prefix, const char *from, struct profile *profiles, int most);

#endif
