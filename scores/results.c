#include "scores/results.h"

#include "protocol/channel/record.h"
#include "protocol/wire.h"
#include "scores/entrants.h"
#include "scores/rankings.h"
#include "scores/recordings.h"
#include "scores/reports/boards.h"
#include "scores/reports/profiles.h"
#include "scores/reports/statistics.h"
#include "scores/reports/xlog.h"
#include "scores/sql_terms.h"
#include <stdlib.h>

/*
 * Being rewound costs a game its rank, if it could have had one. A contest's game ends no later than its contest does,
 * and `contest` is NULL for MODE_RANKED and MODE_NUMBERED.
 */
static void insert(struct database *database, int64_t save, const struct blob *packed_origin,
                   const struct outcome *outcome, int64_t now)
{
    const struct result *result = &outcome->result;
    struct wire wire = wire_reader(packed_origin->bytes, packed_origin->size);
    struct origin origin = {0};
    enum standing standing;

    origin_transfer(&wire, &origin);
    standing = outcome->wizard                   ? STANDING_WIZARD
               : origin.kind == DUNGEON_NUMBERED ? STANDING_NUMBERED
                                                 : STANDING_UNCONFIRMED;
    database_run(database,
                 "INSERT INTO games (save, player, standing, ending, killer, gold, depth, deepest, turns, rules,"
                 " dungeon, started, ended, contest, bot_played, bot_declared)"
                 " SELECT saves.id, player, iif(rewound AND NOT ?2, ?3, ?2), ?4, ?5, ?6, ?7, ?8, ?9, ?10,"
                 " ?11, started, min(?12, coalesce(ends, ?12)), nullif(nullif(" TRUE_MODE ", 0), 1),"
                 " bot_played, (SELECT " IS_BOT " FROM players WHERE players.id = player)"
                 " FROM saves LEFT JOIN contests ON contests.id = " TRUE_MODE " WHERE saves.id = ?1",
                 save, standing, STANDING_REWOUND, result->ending, result->killer, result->gold, result->depth,
                 outcome->deepest, outcome->turns, origin.rules,
                 sql_integer_or_null(origin.kind == DUNGEON_NUMBERED, origin.dungeon), now);
}

static void count_if_ranked(struct database *database, const struct score *score, int change)
{
    if (!standing_has_rank(score->standing))
        return;
    boards_count(database, score, change);
    profiles_count(database, score, change);
    if (score->standing == STANDING_BOT)
        return;
    rankings_count(database, score, change);
    statistics_count(database, score, change);
}

/* For a game whose standing has just been settled. */
static void publish(struct database *database, int64_t game)
{
    struct score score;

    if (!catalog_find_even_secret(database, game, &score) || score.standing == STANDING_UNCONFIRMED)
        return;
    count_if_ranked(database, &score, 1);
    entrants_count(database, &score);
    if (!score.secret) /* If it is, its contest adds the line as it closes. */
        xlog_append(database, &score);
}

int64_t results_store(struct database *database, int64_t save, const struct outcome *outcome, int64_t now)
{
    struct blob origin = {0};
    bool is_new = saves_origin(database, save, &origin);
    int64_t game;

    if (is_new)
        insert(database, save, &origin, outcome, now);
    game = database_number(database, "SELECT id FROM games WHERE save = ?", save);
    if (is_new) {
        recordings_create(database, game, &origin);
        entrants_note_finished(database, game);
        database_run(database, "DELETE FROM saves WHERE id = ?", save);
    }
    free(origin.bytes);
    return game;
}

int64_t results_finish(struct database *database, int64_t save, const struct outcome *outcome, int64_t now)
{
    bool is_new = database_number(database, "SELECT 1 FROM saves WHERE id = ?", save);
    int64_t game = results_store(database, save, outcome, now);

    if (is_new)
        publish(database, game);
    return game;
}

static enum standing standing_if_ranked(struct database *database, int64_t game)
{
    return database_number(database, "SELECT " IS_BY_BOT " FROM games WHERE id = ?", game) ? STANDING_BOT
                                                                                           : STANDING_RANKED;
}

/* If damage has taken the contest, its dungeon may have been shared. */
static enum standing standing_once_confirmed(struct database *database, int64_t game, int id)
{
    struct contest contest;

    if (id != 0 && (!contests_find(database, id, &contest) || contest.same_dungeon))
        return STANDING_CONTEST;
    return standing_if_ranked(database, game);
}

void results_judge(struct database *database, int64_t game, bool confirmed)
{
    int contest = (int)database_number(database, "SELECT contest FROM games WHERE id = ?", game);
    enum standing standing = confirmed ? standing_once_confirmed(database, game, contest) : STANDING_MISMATCH;

    if (database_run(database, "UPDATE games SET standing = ? WHERE id = ? AND " IS_UNCONFIRMED, standing, game) == 0)
        return;
    publish(database, game);
    if (contest)
        contests_note_lead(database, contest);
}

void results_take_replay(struct database *database, int64_t game, const struct outcome *replayed)
{
    recordings_set_outcome(database, game, replayed);
    results_judge(database, game, replayed != NULL);
    if (database_number(database, "SELECT player IS NULL FROM games WHERE id = ?", game)) /* Deleted meanwhile. */
        recordings_delete(database, game);
}

int64_t results_next_of_player(struct database *database, int64_t player, int64_t after)
{
    return database_number(database, "SELECT min(id) FROM games WHERE player = ? AND id > ?", player, after);
}

void results_set_declared(struct database *database, int64_t game, bool declared)
{
    enum standing standing;
    struct score score;

    database_run(database, "UPDATE games SET bot_declared = ?1 WHERE id = ?2 AND bot_declared IS NOT ?1", declared,
                 game);
    standing = standing_if_ranked(database, game);
    if (!catalog_find_even_secret(database, game, &score) || !standing_has_rank(score.standing) ||
        score.standing == standing)
        return;
    count_if_ranked(database, &score, -1);
    score.standing = standing;
    database_run(database, "UPDATE games SET standing = ? WHERE id = ?", standing, game);
    count_if_ranked(database, &score, 1);
}

bool results_remove(struct database *database, int64_t game)
{
    struct score score;

    if (!catalog_find_even_secret(database, game, &score))
        return false;
    count_if_ranked(database, &score, -1);
    xlog_erase(database, game);
    database_run(database, "UPDATE games SET standing = ? WHERE id = ?", STANDING_REMOVED, game);
    entrants_recount(database, score.contest, game);
    if (score.contest)
        contests_note_lead(database, score.contest);
    return true;
}

void results_rebuild(struct database *database)
{
    sqlite3_stmt *row;

    entrants_reset(database);
    database_execute(database, "DELETE FROM places; DELETE FROM tie_shifts; DELETE FROM counts_by_place;"
                               "DELETE FROM bests; DELETE FROM counts_by_player; DELETE FROM counts_by_fate;"
                               "DELETE FROM counts_by_bot");
    row = database_query(database, "SELECT id FROM games ORDER BY id");
    while (database_step(database, row))
        publish(database, sqlite3_column_int64(row, 0));
}
