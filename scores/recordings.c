/*
 * Inputs are stored in compressed pieces: the first in the recording's own row, and any others in `recording_pieces`.
 * A long game is packed by a chore. Until that is done, the rest of its inputs are "loose": they are still in the rows
 * of its save, or in its one blob of format 1.
 */
#include "scores/recordings.h"

#include "protocol/common.h"
#include "protocol/wire.h"
#include "scores/chores.h"
#include "scores/compression.h"
#include "scores/sql_terms.h"
#include <stdlib.h>

/* SQLite finds a place in a blob by walking all its pages up to there, so a long one is read in few parts. */
enum { FORMAT_1_READ_SIZE = 8 * PLAIN_MAX_SIZE, PIECES_PER_DELETE = 4 };

static bool is_in_format_1(struct database *database, int64_t game)
{
    return database_number(database, "SELECT 1 FROM format_1_recordings WHERE game = ?", game);
}

static bool is_in_format_2(struct database *database, int64_t game)
{
    return database_number(database, "SELECT 1 FROM recordings WHERE game = ?", game);
}

bool recordings_exist(struct database *database, int64_t game)
{
    return is_in_format_2(database, game) || is_in_format_1(database, game);
}

static int64_t save_of(struct database *database, int64_t game)
{
    return database_number(database, "SELECT save FROM games WHERE id = ?", game);
}

/* Adds to `inputs`, and returns whether there may be more. A query would load the whole blob. */
static bool read_format_1(struct database *database, int64_t game, uint32_t offset, struct blob *inputs)
{
    uint8_t part[FORMAT_1_READ_SIZE];
    sqlite3_blob *whole = NULL;
    int64_t left, size;

    database_check(database, sqlite3_blob_open(database_handle(database), "main", "format_1_recordings", "inputs", game,
                                               false, &whole));
    left = sqlite3_blob_bytes(whole) - (int64_t)offset;
    size = CLAMP(left, 0, FORMAT_1_READ_SIZE);
    if (size > 0)
        database_check(database, sqlite3_blob_read(whole, part, (int)size, (int)offset));
    sqlite3_blob_close(whole);
    if (!database_failed(database))
        database_append_bytes(database, part, (size_t)size, inputs);
    return left > size;
}

/* As read_format_1(), from wherever the inputs that are not yet packed are. */
static bool read_loose(struct database *database, int64_t game, uint32_t offset, struct blob *inputs)
{
    if (is_in_format_1(database, game))
        return read_format_1(database, game, offset, inputs);
    return saves_read_inputs(database, save_of(database, game), offset, inputs) == INPUTS_MORE;
}

/* As read_format_1(), from the piece that holds byte `offset`. */
static bool read_packed(struct database *database, int64_t game, uint32_t offset, struct blob *inputs)
{
    sqlite3_stmt *row = database_query(database,
                                       "SELECT * FROM (SELECT start, inputs FROM recording_pieces"
                                       " WHERE game = ?1 AND start <= ?2 ORDER BY start DESC LIMIT 1)"
                                       " UNION ALL SELECT 0, inputs FROM recordings WHERE game = ?1",
                                       game, offset);
    struct buffer piece;
    size_t skip;

    if (!database_step(database, row))
        return false;
    skip = offset - (size_t)sqlite3_column_int64(row, 0);
    compression_unpack(database, COMPRESS_INPUTS, row, 1, &piece);
    if (skip >= piece.size)
        return false;
    database_append_bytes(database, piece.bytes + skip, piece.size - skip, inputs);
    return piece.size == PLAIN_MAX_SIZE;
}

enum inputs_read recordings_read_inputs(struct database *database, int64_t game, uint32_t offset, struct blob *inputs)
{
    size_t before = inputs->size;
    bool more;

    if (!recordings_exist(database, game))
        return INPUTS_GONE;
    more = read_packed(database, game, offset, inputs);
    if (inputs->size == before)
        more = read_loose(database, game, offset, inputs);
    return more ? INPUTS_MORE : INPUTS_END;
}

bool recordings_load(struct database *database, int64_t game, struct recording *recording)
{
    sqlite3_stmt *row = database_query(database,
                                       "SELECT origin FROM recordings WHERE game = ?1"
                                       " UNION ALL SELECT origin FROM format_1_recordings WHERE game = ?1",
                                       game);

    if (!database_step(database, row))
        return false;
    database_append(database, row, 0, 0, &recording->origin);
    recording->game = game;
    recording->has_more = recordings_read_inputs(database, game, 0, &recording->inputs) == INPUTS_MORE;
    return true;
}

/* Stores `inputs`, which begin at byte `start`, as further pieces; but for the first `skip`. */
static void add_pieces(struct database *database, int64_t game, int64_t start, const struct blob *inputs, size_t skip)
{
    struct buffer packed;

    for (size_t at = skip; at < inputs->size; at += PLAIN_MAX_SIZE)
        database_run(database, "REPLACE INTO recording_pieces VALUES (?, ?, ?)", game, start + (int64_t)at,
                     compression_pack(database, COMPRESS_INPUTS, inputs->bytes + at,
                                      MIN(inputs->size - at, PLAIN_MAX_SIZE), &packed));
}

static void discard_loose(struct database *database, int64_t game)
{
    database_run(database, "DELETE FROM format_1_recordings WHERE game = ?", game);
    saves_discard_inputs(database, save_of(database, game));
}

/* Makes the recording's row, and packs the first of its loose inputs. */
static void insert(struct database *database, int64_t game, const struct blob *origin, struct sql_value outcome)
{
    struct blob inputs = {0};
    bool more = read_loose(database, game, 0, &inputs);
    struct buffer packed;

    database_run(database, "INSERT INTO recordings VALUES (?, ?, ?, ?)", game, sql_blob(origin->bytes, origin->size),
                 outcome,
                 compression_pack(database, COMPRESS_INPUTS, inputs.bytes, MIN(inputs.size, PLAIN_MAX_SIZE), &packed));
    add_pieces(database, game, 0, &inputs, PLAIN_MAX_SIZE);
    if (more)
        chores_put(database, (struct chore){CHORE_PACK_INPUTS, game, (int64_t)inputs.size});
    else
        discard_loose(database, game);
    free(inputs.bytes);
}

void recordings_create(struct database *database, int64_t game, const struct blob *origin)
{
    insert(database, game, origin, sql_null());
}

bool recordings_pack_more(struct database *database, int64_t game, int64_t *next_byte)
{
    struct blob inputs = {0};
    bool more = read_loose(database, game, (uint32_t)*next_byte, &inputs);

    add_pieces(database, game, *next_byte, &inputs, 0);
    *next_byte += (int64_t)inputs.size;
    free(inputs.bytes);
    if (!more)
        discard_loose(database, game);
    return more;
}

/* Format 1 kept the outcome that a game's own process claimed, which is no use until a replay has confirmed it. */
static void convert(struct database *database, int64_t game)
{
    sqlite3_stmt *row = database_query(database,
                                       "SELECT origin, outcome, " IS_UNCONFIRMED
                                       " FROM format_1_recordings CROSS JOIN games ON id = game WHERE game = ?1"
                                       " AND NOT EXISTS (SELECT 1 FROM recordings WHERE game = ?1)",
                                       game);
    struct blob origin = {0}, outcome = {0};
    struct buffer packed;
    bool unconfirmed;

    if (!database_step(database, row))
        return;
    database_append(database, row, 0, 0, &origin);
    database_append(database, row, 1, 0, &outcome);
    unconfirmed = sqlite3_column_int(row, 2);
    sqlite3_reset(row);
    if (unconfirmed)
        insert(database, game, &origin, sql_null());
    else
        insert(database, game, &origin,
               compression_pack(database, COMPRESS_OUTCOME, outcome.bytes, MIN(outcome.size, PLAIN_MAX_SIZE), &packed));
    free(origin.bytes);
    free(outcome.bytes);
}

bool recordings_convert_next(struct database *database, int64_t *last_game)
{
    int64_t game = database_number(database, "SELECT min(game) FROM format_1_recordings WHERE game > ?", *last_game);

    if (game == 0)
        return false;
    *last_game = game;
    convert(database, game);
    /* Format 1 kept the recordings of deleted players. Their games have no player, and no name in the xlogfile. */
    if (database_number(database,
                        "SELECT 1 FROM xlog CROSS JOIN games ON id = game"
                        " WHERE game = ? AND player IS NULL AND line GLOB 'name=_*'",
                        game))
        recordings_delete(database, game);
    return true;
}

static bool parse_outcome(const void *bytes, size_t size, struct outcome *outcome)
{
    struct wire wire = wire_reader(bytes, size);

    *outcome = (struct outcome){0};
    outcome_transfer(&wire, outcome);
    return wire_finished(&wire);
}

bool recordings_outcome(struct database *database, int64_t game, struct outcome *outcome)
{
    sqlite3_stmt *row = database_query(database, "SELECT outcome FROM recordings WHERE game = ?", game);
    struct buffer plain;
    const void *bytes;

    if (database_step(database, row)) {
        compression_unpack(database, COMPRESS_OUTCOME, row, 0, &plain);
        return parse_outcome(plain.bytes, plain.size, outcome);
    }
    row = database_query(
        database,
        "SELECT outcome FROM format_1_recordings CROSS JOIN games ON id = game WHERE game = ? AND NOT " IS_UNCONFIRMED,
        game);
    if (!database_step(database, row))
        return false;
    bytes = sqlite3_column_blob(row, 0);
    return parse_outcome(bytes, (size_t)sqlite3_column_bytes(row, 0), outcome);
}

void recordings_set_outcome(struct database *database, int64_t game, const struct outcome *replayed)
{
    uint8_t plain[OUTCOME_MAX_SIZE];
    struct wire wire = wire_writer(plain, sizeof plain);
    struct buffer packed;

    if (replayed) {
        struct outcome copy = *replayed;

        outcome_transfer(&wire, &copy);
    }
    convert(database, game);
    database_run(database, "UPDATE recordings SET outcome = ? WHERE game = ? AND outcome IS NULL",
                 compression_pack(database, COMPRESS_OUTCOME, plain, wire.used, &packed), game);
}

bool recordings_discard_some_pieces(struct database *database, int64_t game)
{
    return database_run(database,
                        "DELETE FROM recording_pieces WHERE rowid IN"
                        " (SELECT rowid FROM recording_pieces WHERE game = ? LIMIT ?)",
                        game, PIECES_PER_DELETE) == PIECES_PER_DELETE;
}

bool recordings_delete(struct database *database, int64_t game)
{
    if (!recordings_exist(database, game))
        return false;
    database_run(database, "DELETE FROM recordings WHERE game = ?", game);
    chores_remove(database, (struct chore){CHORE_PACK_INPUTS, .subject = game});
    discard_loose(database, game);
    if (recordings_discard_some_pieces(database, game))
        chores_put(database, (struct chore){CHORE_DISCARD_PIECES, .subject = game});
    chores_put(database, (struct chore){.kind = CHORE_SHRINK_FILE});
    return true;
}
