#include "scores/results.h"

#include "protocol/channel/record.h"
#include "protocol/wire.h"
#include <stdlib.h>

#define CLAIM_COLUMNS \
    "SELECT id, player, origin, inputs, outcome, ending, killer, gold, depth, standing FROM games CROSS JOIN " \
    "recordings ON " \
    "game = id "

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
    database_run(database,
                 "INSERT INTO games (save, player, standing, ending, killer, gold, depth, deepest, turns, rules, "
                 "dungeon, started, ended)"
                 " SELECT id, player, iif(rewound AND NOT ?2, ?3, ?2), ?4, ?5, ?6, ?7, ?8, ?9, ?10, iif(numbered, ?11, "
                 "NULL), started, ?12"
                 " FROM saves WHERE id = ?1",
                 "liiiiiiilill", save, standing, STANDING_REWOUND, result->ending, result->killer, result->gold,
                 result->depth, outcome.deepest, (int64_t)outcome.turns, origin.rules, (int64_t)origin.dungeon, now);
    database_run(database, "INSERT INTO recordings VALUES (last_insert_rowid(), ?, ?, ?)", "bbb",
                 recording->origin.bytes, recording->origin.size, packed, wire.used, recording->inputs.bytes,
                 recording->inputs.size);
    database_run(database, "DELETE FROM saves WHERE id = ?", "l", save);
}

int64_t results_finish(struct database *database, int64_t save, const struct outcome *outcome, int64_t now)
{
    struct recording recording = {0};

    if (saves_load(database, save, false, &recording))
        insert(database, save, &recording, *outcome, now);
    recording_free(&recording);
    return database_number(database, "SELECT id FROM games WHERE save = ?", "l", save);
}

void claim_free(struct claim *claim)
{
    recording_free(&claim->recording);
    free(claim->outcome.bytes);
    *claim = (struct claim){0};
}

static bool agrees_with_row(const struct blob *packed, sqlite3_stmt *row)
{
    struct wire wire = wire_reader(packed->bytes, packed->size);
    struct outcome outcome = {0};

    outcome_transfer(&wire, &outcome);
    return (int)outcome.result.ending == sqlite3_column_int(row, 5) &&
           outcome.result.killer == sqlite3_column_int(row, 6) && outcome.result.gold == sqlite3_column_int(row, 7) &&
           outcome.result.depth == sqlite3_column_int(row, 8);
}

bool results_next_claim(struct database *database, int64_t after, bool unconfirmed_only, struct claim *claim)
{
    sqlite3_stmt *row =
        database_query(database,
                       unconfirmed_only ? CLAIM_COLUMNS "WHERE id > ? AND standing = 0 ORDER BY id LIMIT 1"
                                        : CLAIM_COLUMNS "WHERE id > ? ORDER BY id LIMIT 1",
                       "l", after);

    if (!database_step(database, row))
        return false;
    claim->game = sqlite3_column_int64(row, 0);
    claim->player = sqlite3_column_int64(row, 1);
    claim->removed = sqlite3_column_int(row, 9) == STANDING_REMOVED;
    claim->unconfirmed = sqlite3_column_int(row, 9) == STANDING_UNCONFIRMED;
    database_append(database, row, 2, 0, &claim->recording.origin);
    database_append(database, row, 3, 0, &claim->recording.inputs);
    database_append(database, row, 4, 0, &claim->outcome);
    if (!agrees_with_row(&claim->outcome, row))
        claim->outcome.size = 0;
    return true;
}

static void count_ranked(struct database *database, int64_t game, int change)
{
    database_run(database,
                 "INSERT INTO counts_by_gold SELECT gold, ?2 FROM games WHERE id = ?1 AND standing = 1"
                 " ON CONFLICT DO UPDATE SET games = games + ?2",
                 "li", game, change);
    database_run(database,
                 "INSERT INTO counts_by_fate SELECT ending, killer, depth, ?2 FROM games WHERE id = ?1 AND standing = 1"
                 " ON CONFLICT DO UPDATE SET games = games + ?2",
                 "li", game, change);
}

void results_judge(struct database *database, int64_t game, bool confirmed)
{
    if (database_run(database, "UPDATE games SET standing = ? WHERE id = ? AND standing = 0", "il",
                     confirmed ? STANDING_RANKED : STANDING_MISMATCH, game) > 0)
        count_ranked(database, game, 1);
}

bool results_remove(struct database *database, int64_t game)
{
    count_ranked(database, game, -1);
    return database_run(database, "UPDATE games SET standing = ?1 WHERE id = ?2 AND standing != ?1", "il",
                        STANDING_REMOVED, game) > 0;
}

int results_latest(struct database *database, struct ended_game *games, int most)
{
    sqlite3_stmt *row = database_query(
        database,
        "SELECT games.id, player, name, ending, killer, gold, depth FROM games LEFT JOIN players ON players.id = player"
        " WHERE save IS NOT NULL AND standing != ? ORDER BY games.id DESC LIMIT ?",
        "ii", STANDING_REMOVED, most);
    int count = 0;

    for (struct ended_game *game = games; database_step(database, row); game++, count++) {
        int64_t player = sqlite3_column_int64(row, 1);
        char name[NAME_SIZE];

        *game = (struct ended_game){sqlite3_column_int64(row, 0),
                                    "nobody",
                                    {(unsigned)sqlite3_column_int(row, 3) % ENDING_COUNT, sqlite3_column_int(row, 4),
                                     sqlite3_column_int(row, 5), sqlite3_column_int(row, 6)}};
        database_text(row, 2, name, sizeof name);
        if (player)
            accounts_display_name(player, name, game->name);
    }
    return count;
}
