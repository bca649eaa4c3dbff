/* What ends ranked games, and where. */
#ifndef SCORES_REPORTS_STATISTICS_H
#define SCORES_REPORTS_STATISTICS_H

#include "scores/reports/catalog.h"

/* The last level stands for all that are deeper too. */
enum { STATISTICS_LEVELS = 30, STATISTICS_KILLERS = '~' + 1 };

struct statistics {
    int64_t games, quits, wins;
    int killer_count;
    struct death_count {
        int killer;
        int64_t deaths, by_level[STATISTICS_LEVELS]; /* Level 1 is first. */
    } all, killers[STATISTICS_KILLERS];              /* The deadliest first. */
};

/* Counts a ranked game, or with a change of -1 takes it away. */
void statistics_count(struct database *database, const struct score *score, int change);
void statistics_read(struct database *database, struct statistics *statistics);

#endif
