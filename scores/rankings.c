#include "scores/rankings.h"

#include "scores/reports/boards.h"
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

void rankings_top(struct database *database, struct table_rules rules, struct table *table)
{
    sqlite3_stmt *row = database_query(database,
                                       "SELECT id, ending, coalesce(player, -1 - imported_uid, 0) FROM games"
                                       " WHERE standing = 1 AND gold > 0 ORDER BY gold DESC, id",
                                       "");
    struct listed listed = {0};

    table->count = 0;
    while (table->count < MIN(rules.length, TABLE_MOST_LINES) && database_step(database, row))
        if (!rules.best_per_player || sqlite3_column_int(row, 1) == ENDING_WON ||
            list_once(&listed, sqlite3_column_int64(row, 2)))
            table->count += catalog_find(database, sqlite3_column_int64(row, 0), &table->lines[table->count]);
}

struct placing rankings_place(struct database *database, int64_t game)
{
    struct board all = {.kind = BOARD_ALL};
    struct score score;

    if (!catalog_find(database, game, &score))
        return (struct placing){STANDING_REMOVED, 0, 0};
    return (struct placing){score.standing, boards_rank(database, all, &score), boards_size(database, all)};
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
