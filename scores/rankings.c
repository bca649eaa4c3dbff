#include "scores/rankings.h"

#include "scores/reports/boards.h"
#include "scores/sql_terms.h"
#include <stdio.h>

#define OWNER "coalesce(player, -1 - imported_uid, 0)"
#define CONTENDERS \
    "INSERT INTO bests SELECT " OWNER ", gold, id FROM games WHERE " IS_RANKED " AND gold > 0 AND ending != ?2 AND "
#define IF_BETTER \
    " ON CONFLICT DO UPDATE SET gold = excluded.gold, game = excluded.game" \
    " WHERE (excluded.gold, game) > (gold, excluded.game)"

void rankings_count(struct database *database, const struct score *score, int change)
{
    if (change > 0)
        database_run(database, CONTENDERS "id = ?1" IF_BETTER, score->game, ENDING_WON);
    else if (database_run(database, "DELETE FROM bests WHERE gold = ? AND game = ?", score->result.gold, score->game) >
             0)
        database_run(database,
                     CONTENDERS "id != ?1 AND " OWNER " = (SELECT " OWNER
                                " FROM games WHERE id = ?1) ORDER BY gold DESC, id LIMIT 1" IF_BETTER,
                     score->game, ENDING_WON);
}

void rankings_top(struct database *database, struct table_rules rules, struct table *table)
{
    static const char best_games[] =
        "SELECT id FROM games WHERE " IS_RANKED " AND gold > 0 ORDER BY gold DESC, id LIMIT ?1";
    static const char best_players[] =
        "SELECT * FROM (SELECT game, gold FROM bests ORDER BY gold DESC, game LIMIT ?1) UNION ALL"
        " SELECT * FROM (SELECT id, gold FROM games WHERE " IS_RANKED " AND " IS_WIN
        " ORDER BY gold DESC, id LIMIT ?1) "
        "ORDER BY 2 DESC, 1 LIMIT ?1";
    sqlite3_stmt *row = database_query(database, rules.best_per_player ? best_players : best_games,
                                       MIN(rules.length, TABLE_MOST_LINES));

    table->count = 0;
    while (database_step(database, row))
        if (catalog_find(database, sqlite3_column_int64(row, 0), &table->lines[table->count]))
            table->count++;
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
