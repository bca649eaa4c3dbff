#include "scores/reports/profiles.h"

#include <string.h>
#include <strings.h>

void profiles_count(struct database *database, const struct score *score, int change)
{
    if (score->player != 0)
        database_run(database,
                     "INSERT INTO counts_by_player VALUES (?1, ?2, ?2 * ?3, ?2 * ?4, ?2 * ?5) ON CONFLICT DO UPDATE SET"
                     " games = games + ?2, wins = wins + ?2 * ?3, gold = gold + ?2 * ?4, turns = turns + ?2 * ?5",
                     score->player, change, score->result.ending == ENDING_WON, score->result.gold, score->turns);
}

int profiles_list(struct database *database, const char *prefix, const char *from, struct profile *profiles, int most)
{
    const char *start = prefix + strspn(prefix, " "); /* No name begins with a space. */
    sqlite3_stmt *row = database_query(database,
                                       "SELECT id, created, shown_name, games, wins, gold, turns"
                                       " FROM players LEFT JOIN counts_by_player ON player = id"
                                       " WHERE shown_name BETWEEN ? AND ? || char(127) ORDER BY shown_name LIMIT ?",
                                       strcasecmp(from, start) > 0 ? from : start, start, most);
    int count = 0;

    for (; database_step(database, row); count++) {
        profiles[count] = (struct profile){.player = sqlite3_column_int64(row, 0),
                                           .joined = sqlite3_column_int64(row, 1),
                                           .games = sqlite3_column_int64(row, 3),
                                           .wins = sqlite3_column_int64(row, 4),
                                           .gold = sqlite3_column_int64(row, 5),
                                           .turns = sqlite3_column_int64(row, 6)};
        database_text(row, 2, profiles[count].name, NAME_SIZE);
    }
    return count;
}

bool profiles_find(struct database *database, const char *name, struct profile *profile)
{
    return profiles_list(database, name, name, profile, 1) == 1 && strcasecmp(profile->name, name) == 0;
}
