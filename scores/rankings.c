#include "scores/rankings.h"

#include "scores/reports/boards.h"
#include "scores/sql_terms.h"
#include <stdio.h>

/* A deleted player's games keep their owner on the boards, and here. */
#define OWNER "coalesce(player, -1 - imported_uid, 0)"
#define IS_CONTENDER IS_RANKED " AND gold > 0 AND NOT " IS_WIN

static void offer_as_best(struct database *database, int64_t game, struct sql_value owner)
{
    database_run(database,
                 "INSERT INTO bests SELECT coalesce(?2, " OWNER "), gold, id FROM games WHERE id = ?1 AND " IS_CONTENDER
                 " ON CONFLICT DO UPDATE SET gold = excluded.gold, game = excluded.game"
                 " WHERE (excluded.gold, game) > (gold, excluded.game)",
                 game, owner);
}

/* Each looks only at that owner's games, or at the imported ones. */
static int64_t next_best(struct database *database, int64_t owner, int64_t removed)
{
    if (owner < 0)
        return database_number(database,
                               "SELECT id FROM games INDEXED BY games_imported WHERE imported_hash IS NOT NULL"
                               " AND " OWNER " = ? AND id != ? AND " IS_CONTENDER " ORDER BY gold DESC, id LIMIT 1",
                               owner, removed);
    return database_number(database,
                           "SELECT game FROM places INDEXED BY places_by_owner CROSS JOIN games ON id = game"
                           " WHERE board = ? AND owner = ? AND game != ? AND NOT " IS_WIN
                           " ORDER BY sort_key, game LIMIT 1",
                           BOARD_ALL, owner, removed);
}

void rankings_count(struct database *database, const struct score *score, int change)
{
    sqlite3_stmt *row;
    int64_t owner;

    if (change > 0) {
        offer_as_best(database, score->game, sql_null());
        return;
    }
    row = database_query(database, "SELECT owner FROM bests WHERE gold = ? AND game = ?", score->result.gold,
                         score->game);
    if (!database_step(database, row))
        return;
    owner = sqlite3_column_int64(row, 0);
    database_run(database, "DELETE FROM bests WHERE owner = ?", owner);
    offer_as_best(database, next_best(database, owner, score->game), sql_from_integer(owner));
}

/* A bot's games are passed over here until a chore has moved them, so that the table is right at once. */
#define BEST_OF_PEOPLE(condition) \
    "SELECT id, gold FROM games WHERE " IS_RANKED " AND " condition " AND NOT " IS_BY_BOT \
    " ORDER BY gold DESC, id LIMIT ?1"

static sqlite3_stmt *query_top(struct database *database, struct table_rules rules)
{
    static const char best_games[] = BEST_OF_PEOPLE("gold > 0");
    static const char best_players[] =
        "SELECT * FROM (SELECT game, bests.gold FROM bests CROSS JOIN games ON id = game WHERE NOT " IS_BY_BOT
        " ORDER BY bests.gold DESC, game LIMIT ?1)"
        " UNION ALL SELECT * FROM (" BEST_OF_PEOPLE(IS_WIN) ") ORDER BY 2 DESC, 1 LIMIT ?1";
    static const char best_of_bots[] =
        "SELECT game FROM places WHERE board = ? AND sort_key < 0 ORDER BY sort_key, game LIMIT ?";
    int length = MIN(rules.length, TABLE_MOST_LINES);

    if (rules.of_bots)
        return database_query(database, best_of_bots, BOARD_BOTS, length);
    return database_query(database, rules.best_per_player ? best_players : best_games, length);
}

void rankings_top(struct database *database, struct table_rules rules, struct table *table)
{
    sqlite3_stmt *row = query_top(database, rules);

    table->count = 0;
    while (database_step(database, row)) {
        struct score *line = &table->lines[table->count];

        if (!catalog_find(database, sqlite3_column_int64(row, 0), line))
            continue;
        table->count++;
        line->rank = table->count;
    }
}

struct placing rankings_place(struct database *database, int64_t game)
{
    struct board board;
    struct score score;

    if (!catalog_find(database, game, &score))
        return (struct placing){STANDING_REMOVED, 0, 0};
    board = boards_main(score.standing == STANDING_BOT);
    return (struct placing){score.standing, boards_rank(database, board, &score), boards_size(database, board)};
}

void rankings_title(struct table_rules rules, char text[static SCORE_LINE_SIZE])
{
    const char *kind = rules.of_bots ? "Bots" : rules.best_per_player ? "Rogueists" : "Scores";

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

    snprintf(text, SCORE_LINE_SIZE, "%2d %5d %s: %s on level %d%s%s.%s", index + 1, score->result.gold,
             SCORE_NAME(score), fates[score->result.ending], score->result.depth, killed ? " by " : "",
             killed ? killer_phrase(score->result.killer, killer) : "", score->imported ? " (imported)" : "");
}
