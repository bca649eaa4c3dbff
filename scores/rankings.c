#include "scores/rankings.h"

#include "protocol/text.h"
#include "scores/accounts.h"
#include <stdio.h>

/* Whoever is listed already with a game that was not won. Imported games count by their Unix user. */
struct listed {
    int count;
    int64_t owners[TABLE_MOST_LINES];
};

static bool list_once(struct listed *listed, int64_t owner)
{
    for (int i = 0; i < listed->count; i++)
        if (listed->owners[i] == owner)
            return false;
    listed->owners[listed->count++] = owner;
    return true;
}

static void read_score(sqlite3_stmt *row, struct score *score)
{
    char name[NAME_SIZE];

    *score = (struct score){
        .game = sqlite3_column_int64(row, 0),
        .player = sqlite3_column_int64(row, 1),
        .imported = sqlite3_column_type(row, 7) != SQLITE_NULL,
        .result = {(unsigned)sqlite3_column_int(row, 2) % ENDING_COUNT, sqlite3_column_int(row, 3),
                   sqlite3_column_int(row, 4), sqlite3_column_int(row, 5)},
    };
    database_text(row, 6, score->name, sizeof score->name);
    if (!score->imported)
        text_copy(score->name, sizeof score->name,
                  score->player ? accounts_display_name(score->player, score->name, name) : "nobody");
}

void rankings_top(struct database *database, struct table_rules rules, struct table *table)
{
    sqlite3_stmt *row = database_query(
        database,
        "SELECT games.id, player, ending, killer, gold, depth, coalesce(imported_name, name), imported_uid,"
        " coalesce(player, -1 - imported_uid, 0) FROM games LEFT JOIN players ON players.id = player"
        " WHERE standing = 1 AND gold > 0 ORDER BY gold DESC, games.id",
        "");
    struct listed listed = {0};

    table->count = 0;
    while (table->count < MIN(rules.length, TABLE_MOST_LINES) && database_step(database, row))
        if (!rules.best_per_player || sqlite3_column_int(row, 2) == ENDING_WON ||
            list_once(&listed, sqlite3_column_int64(row, 8)))
            read_score(row, &table->lines[table->count++]);
}

struct placing rankings_place(struct database *database, int64_t game)
{
    /* Of the games with the same score, it counts the later ones: for a game that has just ended, there are few. */
    sqlite3_stmt *row =
        database_query(database,
                       "SELECT standing, (SELECT sum(games) FROM counts_by_gold WHERE gold >= this.gold)"
                       " - (SELECT count(*) FROM games WHERE standing = 1 AND gold = this.gold AND id > this.id),"
                       " (SELECT sum(games) FROM counts_by_gold) FROM games AS this WHERE id = ?",
                       "l", game);

    if (!database_step(database, row))
        return (struct placing){STANDING_MISMATCH, 0, 0};
    return (struct placing){sqlite3_column_int(row, 0), sqlite3_column_int64(row, 1), sqlite3_column_int64(row, 2)};
}

void rankings_title(struct table_rules rules, char text[static SCORE_LINE_SIZE])
{
    const char *kind = rules.best_per_player ? "Rogueists" : "Scores";

    if (rules.length == 10)
        snprintf(text, SCORE_LINE_SIZE, "Top Ten %s:", kind);
    else
        snprintf(text, SCORE_LINE_SIZE, "Top %d %s:", rules.length, kind);
}

void rankings_format(const struct table *table, int index, char text[static SCORE_LINE_SIZE])
{
    static const char *const fates[ENDING_COUNT] = {"killed", "quit", "A total winner", "killed with Amulet"};
    const struct score *score = &table->lines[index];
    bool killed = ending_is_death(score->result.ending);
    char killer[KILLER_TEXT_SIZE];

    snprintf(text, SCORE_LINE_SIZE, "%2d %5d %s: %s on level %d%s%s.%s", index + 1, score->result.gold, score->name,
             fates[score->result.ending], score->result.depth, killed ? " by " : "",
             killed ? killer_phrase(score->result.killer, killer) : "", score->imported ? " (imported)" : "");
}
