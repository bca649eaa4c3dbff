#include "scores/reports/profiles.h"

#include "scores/sql_terms.h"
#include <string.h>
#include <strings.h>

#define ADD_TO(table) \
    "INSERT INTO " table " VALUES (?1, ?2, ?2 * ?3, ?2 * ?4, ?2 * ?5) ON CONFLICT DO UPDATE SET" \
    " games = games + ?2, wins = wins + ?2 * ?3, gold = gold + ?2 * ?4, turns = turns + ?2 * ?5"
#define TOTAL(column) "coalesce(person." column ", bot." column "), "

void profiles_count(struct database *database, const struct score *score, int change)
{
    const char *sql = score->standing == STANDING_BOT ? ADD_TO("counts_by_bot") : ADD_TO("counts_by_player");

    if (score->player != 0)
        database_run(database, sql, score->player, change, score->result.ending == ENDING_WON, score->result.gold,
                     score->turns);
}

int profiles_list(struct database *database, const char *prefix, const char *from, struct profile *profiles, int most)
{
    const char *start = prefix + strspn(prefix, " "); /* No name begins with a space. */
    sqlite3_stmt *row = database_query(
        database,
        "SELECT id, created, shown_name, " TOTAL("games") TOTAL("wins") TOTAL("gold") TOTAL("turns") IS_BOT
        " FROM players LEFT JOIN counts_by_player AS person ON person.player = id AND NOT " IS_BOT
        " LEFT JOIN counts_by_bot AS bot ON bot.player = id AND " IS_BOT
        " WHERE shown_name BETWEEN ? AND ? || char(127) ORDER BY shown_name LIMIT ?",
        strcasecmp(from, start) > 0 ? from : start, start, most);
    int count = 0;

    for (; database_step(database, row); count++) {
        profiles[count] = (struct profile){.player = sqlite3_column_int64(row, 0),
                                           .joined = sqlite3_column_int64(row, 1),
                                           .games = sqlite3_column_int64(row, 3),
                                           .wins = sqlite3_column_int64(row, 4),
                                           .gold = sqlite3_column_int64(row, 5),
                                           .turns = sqlite3_column_int64(row, 6),
                                           .bot = sqlite3_column_int(row, 7)};
        database_text(row, 2, profiles[count].name, NAME_SIZE);
    }
    return count;
}

bool profiles_find(struct database *database, const char *name, struct profile *profile)
{
    return profiles_list(database, name, name, profile, 1) == 1 && strcasecmp(profile->name, name) == 0;
}
