#include "scores/reports/statistics.h"

#include <stdlib.h>
#include <string.h>

void statistics_count(struct database *database, const struct score *score, int change)
{
    database_run(database,
                 "INSERT INTO counts_by_fate VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET games = games + ?4",
                 score->result.ending, score->result.killer, score->result.depth, change);
}

static void add_deaths(struct death_count *count, int depth, int64_t deaths)
{
    count->deaths += deaths;
    count->by_level[CLAMP(depth, 1, STATISTICS_LEVELS) - 1] += deaths;
}

static int deadliest_first(const void *first, const void *second)
{
    const struct death_count *a = first, *b = second;

    return a->deaths == b->deaths ? a->killer - b->killer : a->deaths > b->deaths ? -1 : 1;
}

void statistics_read(struct database *database, struct statistics *statistics)
{
    sqlite3_stmt *row = database_query(database, "SELECT ending, killer, depth, games FROM counts_by_fate");

    memset(statistics, 0, sizeof *statistics);
    while (database_step(database, row)) {
        enum ending ending = sqlite3_column_int(row, 0);
        int killer = (int)((unsigned)sqlite3_column_int(row, 1) % STATISTICS_KILLERS);
        int64_t games = sqlite3_column_int64(row, 3);

        statistics->games += games;
        if (ending == ENDING_WON)
            statistics->wins += games;
        if (ending == ENDING_QUIT)
            statistics->quits += games;
        if (!ending_is_death(ending))
            continue;
        statistics->killers[killer].killer = killer;
        add_deaths(&statistics->killers[killer], sqlite3_column_int(row, 2), games);
        add_deaths(&statistics->all, sqlite3_column_int(row, 2), games);
    }
    qsort(statistics->killers, STATISTICS_KILLERS, sizeof(struct death_count), deadliest_first);
    while (statistics->killer_count < STATISTICS_KILLERS && statistics->killers[statistics->killer_count].deaths > 0)
        statistics->killer_count++;
}
