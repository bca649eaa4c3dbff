#include "scores/results.h"

#include "protocol/channel/record.h"
#include "protocol/wire.h"
#include "scores/rankings.h"
#include "scores/reports/boards.h"
#include "scores/reports/profiles.h"
#include "scores/reports/statistics.h"
#include "scores/reports/xlog.h"
#include "scores/sql_terms.h"
#include <stdlib.h>

#define CLAIMS \
    "SELECT id, player, origin, inputs, standing, ending, killer, gold, depth, deepest, turns" \
    " FROM games CROSS JOIN recordings ON game = id WHERE " IS_NOT_REMOVED " AND "

static void insert(struct database *database, int64_t save, const struct recording *recording, struct outcome outcome,
                   int64_t now)
{
    const struct result *result = &outcome.result;
    struct wire wire = wire_reader(recording->origin.bytes, recording->origin.size);
    uint8_t packed[OUTCOME_MAX_SIZE];
    struct origin origin = {0};
    enum standing standing;

    origin_transfer(&wire, &origin);
    wire = wire_writer(packed, sizeof packed);
    outcome_transfer(&wire, &outcome);
    standing = outcome.wizard ? STANDING_WIZARD : origin.numbered ? STANDING_NUMBERED : STANDING_UNCONFIRMED;
    database_run(
        database,
        "INSERT INTO games"
        " (save, player, standing, ending, killer, gold, depth, deepest, turns, rules, dungeon, started, ended)"
        " SELECT id, player, iif(rewound AND NOT ?2, ?3, ?2), ?4, ?5, ?6, ?7, ?8, ?9, ?10,"
        " iif(numbered, ?11, NULL), started, ?12"
        " FROM saves WHERE id = ?1",
        save, standing, STANDING_REWOUND, result->ending, result->killer, result->gold, result->depth, outcome.deepest,
        outcome.turns, origin.rules, origin.dungeon, now);
    database_run(database, "INSERT INTO recordings VALUES (last_insert_rowid(), ?, ?, ?)",
                 sql_blob(recording->origin.bytes, recording->origin.size), sql_blob(packed, wire.used),
                 sql_blob(recording->inputs.bytes, recording->inputs.size));
    database_run(database, "DELETE FROM saves WHERE id = ?", save);
}

void claim_free(struct claim *claim)
{
    recording_free(&claim->recording);
    *claim = (struct claim){0};
}

bool claim_matches(const struct claim *claim, const struct outcome *replayed)
{
    const struct result *a = &claim->result, *b = &replayed->result;

    return a->ending == b->ending && a->killer == b->killer && a->gold == b->gold && a->depth == b->depth &&
           claim->deepest == replayed->deepest && claim->turns == replayed->turns && claim->wizard == replayed->wizard;
}

static bool read_claim(struct database *database, sqlite3_stmt *row, struct claim *claim)
{
    if (!database_step(database, row))
        return false;
    *claim = (struct claim){
        .game = sqlite3_column_int64(row, 0),
        .player = sqlite3_column_int64(row, 1),
        .unconfirmed = sqlite3_column_int(row, 4) == STANDING_UNCONFIRMED,
        .wizard = sqlite3_column_int(row, 4) == STANDING_WIZARD,
        .result = {sqlite3_column_int(row, 5), sqlite3_column_int(row, 6), sqlite3_column_int(row, 7),
                   sqlite3_column_int(row, 8)},
        .deepest = sqlite3_column_int(row, 9),
        .turns = sqlite3_column_int64(row, 10),
    };
    database_append(database, row, 2, 0, &claim->recording.origin);
    database_append(database, row, 3, 0, &claim->recording.inputs);
    return true;
}

bool results_find_claim(struct database *database, int64_t game, struct claim *claim)
{
    return read_claim(database, database_query(database, CLAIMS "id = ?", game), claim);
}

bool results_next_claim(struct database *database, int64_t after, bool unconfirmed_only, struct claim *claim)
{
    const char *sql = unconfirmed_only ? CLAIMS "id > ? AND " IS_UNCONFIRMED " ORDER BY id LIMIT 1"
                                       : CLAIMS "id > ? ORDER BY id LIMIT 1";

    return read_claim(database, database_query(database, sql, after), claim);
}

static void count_if_ranked(struct database *database, const struct score *score, int change)
{
    if (score->standing != STANDING_RANKED)
        return;
    boards_count(database, score, change);
    rankings_count(database, score, change);
    profiles_count(database, score, change);
    statistics_count(database, score, change);
}

/* For a game whose standing has just been settled. */
static void publish(struct database *database, int64_t game)
{
    struct score score;

    if (!catalog_find(database, game, &score) || score.standing == STANDING_UNCONFIRMED)
        return;
    count_if_ranked(database, &score, 1);
    xlog_append(database, &score);
}

int64_t results_finish(struct database *database, int64_t save, const struct outcome *outcome, int64_t now)
{
    struct recording recording = {0};
    bool is_new = saves_load(database, save, false, &recording);
    int64_t game;

    if (is_new)
        insert(database, save, &recording, *outcome, now);
    recording_free(&recording);
    game = database_number(database, "SELECT id FROM games WHERE save = ?", save);
    if (is_new)
        publish(database, game);
    return game;
}

void results_judge(struct database *database, int64_t game, bool confirmed)
{
    if (database_run(database, "UPDATE games SET standing = ? WHERE id = ? AND " IS_UNCONFIRMED,
                     confirmed ? STANDING_RANKED : STANDING_MISMATCH, game) > 0)
        publish(database, game);
}

void results_confirm(struct database *database, int64_t game, const struct outcome *replayed)
{
    struct outcome outcome = *replayed;
    uint8_t packed[OUTCOME_MAX_SIZE];
    struct wire wire = wire_writer(packed, sizeof packed);

    outcome_transfer(&wire, &outcome);
    database_run(database,
                 "UPDATE recordings SET outcome = ? WHERE game = (SELECT id FROM games WHERE id = ? AND " IS_UNCONFIRMED
                 ")",
                 sql_blob(packed, wire.used), game);
    results_judge(database, game, true);
}

bool results_remove(struct database *database, int64_t game)
{
    struct score score;

    if (!catalog_find(database, game, &score))
        return false;
    count_if_ranked(database, &score, -1);
    xlog_erase(database, game);
    return database_run(database, "UPDATE games SET standing = ? WHERE id = ?", STANDING_REMOVED, game) > 0;
}
