#include "scores/reports/catalog.h"

#include "scores/sql_terms.h"
#include <string.h>

#define ALL_SCORES_WHERE \
    "SELECT games.id, players.id, coalesce(imported_name, shown_name, '" NOBODY "'), ending, killer, gold, depth, " \
    "imported_uid IS NOT NULL, standing, deepest, rules, turns, started, ended, coalesce(dungeon, -1), " \
    "contest, contests.name, " IS_SECRET ", run_start, " IS_BY_BOT \
    " FROM games LEFT JOIN players ON players.id = player " \
    "LEFT JOIN contests ON contests.id = contest WHERE " IS_NOT_REMOVED " AND "
#define SCORES_WHERE ALL_SCORES_WHERE IS_NOT_SECRET " AND "
/* These also find a secret game that ends a long run of them, so that the list can go on from before the run. */
#define SCORES_OR_RUNS_WHERE ALL_SCORES_WHERE "(" IS_NOT_SECRET " OR games.id - run_start > 32) AND "
#define NEWEST_FIRST "games.id <= ?1 ORDER BY games.id DESC"

enum { SECRET_COLUMN = 17, RUN_START_COLUMN = 18, BOT_COLUMN = 19 };

static void read_score(sqlite3_stmt *row, struct score *score)
{
    *score = (struct score){
        .game = sqlite3_column_int64(row, 0),
        .player = sqlite3_column_int64(row, 1),
        .result = {(unsigned)sqlite3_column_int(row, 3) % ENDING_COUNT, sqlite3_column_int(row, 4),
                   sqlite3_column_int(row, 5), sqlite3_column_int(row, 6)},
        .imported = sqlite3_column_int(row, 7),
        .standing = (unsigned)sqlite3_column_int(row, 8) % STANDING_COUNT,
        .deepest = sqlite3_column_int(row, 9),
        .rules = sqlite3_column_int(row, 10),
        .turns = sqlite3_column_int64(row, 11),
        .started = sqlite3_column_int64(row, 12),
        .ended = sqlite3_column_int64(row, 13),
        .dungeon = sqlite3_column_int64(row, 14),
        .contest = sqlite3_column_int(row, 15),
        .secret = sqlite3_column_int(row, SECRET_COLUMN),
        .bot = sqlite3_column_int(row, BOT_COLUMN),
    };
    database_text(row, 2, score->name, sizeof score->name);
    score->nameless = score->name[strspn(score->name, " ")] == '\0';
    if (score->nameless)
        text_copy(score->name, sizeof score->name, NOBODY);
    database_text(row, 16, score->contest_name, sizeof score->contest_name);
}

static bool find(struct database *database, sqlite3_stmt *row, struct score *score)
{
    if (!database_step(database, row))
        return false;
    read_score(row, score);
    return true;
}

bool catalog_find(struct database *database, int64_t game, struct score *score)
{
    return find(database, database_query(database, SCORES_WHERE "games.id = ?", game), score);
}

bool catalog_find_even_secret(struct database *database, int64_t game, struct score *score)
{
    return find(database, database_query(database, ALL_SCORES_WHERE "games.id = ?", game), score);
}

int catalog_secret_contest(struct database *database, int64_t game)
{
    struct score score;

    return catalog_find_even_secret(database, game, &score) && score.secret ? score.contest : 0;
}

static sqlite3_stmt *query_list(struct database *database, enum catalog_filter filter, int64_t player, int64_t from)
{
    static const char *const queries[] = {
        [CATALOG_OLDEST_FIRST] = SCORES_WHERE "games.id >= ?1 ORDER BY games.id",
        [CATALOG_ALL] = SCORES_OR_RUNS_WHERE NEWEST_FIRST,
        [CATALOG_PLAYED_HERE] = SCORES_OR_RUNS_WHERE "+save IS NOT NULL AND " NEWEST_FIRST,
        [CATALOG_DEATHS] = SCORES_OR_RUNS_WHERE IS_DEATH " AND save IS NOT NULL AND " NEWEST_FIRST,
        [CATALOG_OF_PLAYER] = SCORES_WHERE "player = ?2 AND " NEWEST_FIRST,
    };

    return filter == CATALOG_OF_PLAYER ? database_query(database, queries[filter], from, player)
                                       : database_query(database, queries[filter], from);
}

void catalog_list(struct database *database, enum catalog_filter filter, int64_t player, struct listing *listing)
{
    int64_t from = listing->from || filter == CATALOG_OLDEST_FIRST ? listing->from : INT64_MAX;
    sqlite3_stmt *row = query_list(database, filter, player, from);

    listing->next = listing->count = 0;
    while (listing->next == 0 && database_step(database, row))
        if (sqlite3_column_int(row, SECRET_COLUMN))
            row = query_list(database, filter, player, MAX(sqlite3_column_int64(row, RUN_START_COLUMN), 1) - 1);
        else if (listing->count < MIN(listing->length, LISTING_MOST_LINES))
            read_score(row, &listing->lines[listing->count++]);
        else
            listing->next = sqlite3_column_int64(row, 0);
}

#define GAMES_AFTER "SELECT id FROM games WHERE id > ?1 AND " IS_NOT_REMOVED " AND " IS_NOT_SECRET

int64_t catalog_previous(struct database *database, int64_t player, const struct listing *listing)
{
    static const char of_all[] = PREVIOUS_PAGE(GAMES_AFTER " ORDER BY id");
    static const char of_player[] = PREVIOUS_PAGE(GAMES_AFTER " AND player = ?3 ORDER BY id");

    if (listing->from == 0)
        return 0;
    return player ? database_number(database, of_player, listing->from, listing->length, player)
                  : database_number(database, of_all, listing->from, listing->length);
}

int64_t catalog_sample_turn(const struct outcome *outcome, int sample)
{
    return sample == outcome->history.count - 1 ? outcome->turns : (int64_t)outcome->history.interval * (sample + 1);
}

const char *catalog_standing_name(enum standing standing)
{
    static const char *const names[] = {"unconfirmed", "ranked",  "numbered", "wizard", "rewound",
                                        "mismatch",    "removed", "contest",  "bot"};

    return names[standing];
}
