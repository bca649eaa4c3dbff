#include "scores/saves.h"

#include "protocol/channel/record.h"
#include "protocol/wire.h"
#include "scores/accounts.h"
#include "scores/chores.h"
#include "scores/compression.h"
#include "scores/sql_terms.h"
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

/* Inputs join a game's last row while it is short, so that their room does not depend on the commits. */
enum { SHORT_ROW_SIZE = 256, ROWS_PER_DELETE = 128 };

void recording_free(struct recording *recording)
{
    free(recording->origin.bytes);
    free(recording->snapshot.bytes);
    free(recording->inputs.bytes);
    *recording = (struct recording){0};
}

int64_t saves_last_id(struct database *database)
{
    return database_number(database, "SELECT seq FROM sqlite_sequence WHERE name = 'saves'");
}

void saves_create(struct database *database, int64_t id, int64_t player, int mode, const uint8_t *origin, size_t size,
                  int64_t started)
{
    database_run(database,
                 "INSERT INTO saves (id, player, mode, origin, started, dropped, played)"
                 " SELECT ?1, id, ?3, ?4, ?5, ?6, (SELECT coalesce(max(played), 0) + 1 FROM saves WHERE player = ?2)"
                 " FROM players WHERE id = ?2",
                 id, player, mode, sql_blob(origin, size), started, SAVE_OPEN);
}

void saves_add_inputs(struct database *database, int64_t id, uint32_t start, const uint8_t *bytes, size_t size)
{
    int extended = database_run(database,
                                "UPDATE save_inputs SET bytes = CAST(bytes || ?3 AS BLOB)"
                                " WHERE save = (SELECT id FROM saves WHERE id = ?1)"
                                " AND start = (SELECT max(start) FROM save_inputs WHERE save = ?1)"
                                " AND start + length(bytes) = ?2 AND length(bytes) < ?4",
                                id, start, sql_blob(bytes, size), SHORT_ROW_SIZE);

    if (extended == 0)
        database_run(database, "INSERT INTO save_inputs SELECT id, ?2, ?3 FROM saves WHERE id = ?1", id, start,
                     sql_blob(bytes, size));
}

static int64_t checksum(struct mark mark, const uint8_t *bytes, size_t size)
{
    return (int64_t)crc32_z(mark.inputs ^ mark.bytes << 16, bytes, size);
}

void saves_set_snapshot(struct database *database, int64_t id, struct mark mark, const uint8_t *bytes, size_t size)
{
    database_run(database, "REPLACE INTO snapshots SELECT id, ?2, ?3, ?4, ?5 FROM saves WHERE id = ?1", id, mark.inputs,
                 mark.bytes, sql_blob(bytes, size), checksum(mark, bytes, size));
}

void saves_drop_open(struct database *database, int64_t now)
{
    database_run(database, "UPDATE saves SET dropped = ? WHERE dropped = ?", now, SAVE_OPEN);
}

void saves_set_state(struct database *database, const struct saved_game *save)
{
    database_run(database, "UPDATE saves SET dropped = ?, played = ?, most_inputs = ?, most_bytes = ? WHERE id = ?",
                 save->dropped, save->played, save->limit.inputs, save->limit.bytes, save->id);
}

void saves_set_bot_played(struct database *database, int64_t id)
{
    database_run(database, "UPDATE saves SET bot_played = 1 WHERE id = ?", id);
}

static void load_snapshot(struct database *database, int64_t id, struct recording *recording)
{
    sqlite3_stmt *row =
        database_query(database, "SELECT bytes, inputs, start, checksum FROM snapshots WHERE save = ?", id);

    if (!database_step(database, row))
        return;
    database_append(database, row, 0, 0, &recording->snapshot);
    recording->start = (struct mark){sqlite3_column_int(row, 1), sqlite3_column_int(row, 2)};
    if (sqlite3_column_type(row, 3) != SQLITE_NULL &&
        sqlite3_column_int64(row, 3) != checksum(recording->start, recording->snapshot.bytes, recording->snapshot.size))
        database_fail(database, "its snapshot is garbled");
}

bool saves_load(struct database *database, int64_t id, bool use_snapshot, struct recording *recording)
{
    if (!saves_origin(database, id, &recording->origin))
        return false;
    if (use_snapshot)
        load_snapshot(database, id, recording);
    recording->save = id;
    recording->window_start = recording->start.bytes;
    recording->has_more = saves_read_inputs(database, id, recording->window_start, &recording->inputs) == INPUTS_MORE;
    return true;
}

/* From the row that holds byte `offset` on. */
static sqlite3_stmt *query_inputs(struct database *database, int64_t id, uint32_t offset)
{
    return database_query(database,
                          "SELECT start, bytes FROM save_inputs WHERE save = ?1 AND start >="
                          " (SELECT max(start) FROM save_inputs WHERE save = ?1 AND start <= ?2) ORDER BY start",
                          id, offset);
}

enum inputs_read saves_read_inputs(struct database *database, int64_t id, uint32_t offset, struct blob *inputs)
{
    sqlite3_stmt *row = query_inputs(database, id, offset);
    uint8_t piece[PLAIN_MAX_SIZE];
    size_t used = 0;

    while (used < sizeof piece && database_step(database, row)) {
        int64_t skip = offset + (int64_t)used - sqlite3_column_int64(row, 0);
        const uint8_t *bytes = sqlite3_column_blob(row, 1);
        int64_t size = MIN(sqlite3_column_bytes(row, 1) - skip, (int64_t)(sizeof piece - used));

        if (skip < 0) /* Nothing after a gap can be played. */
            break;
        if (bytes && size > 0) {
            memcpy(piece + used, bytes + skip, (size_t)size);
            used += (size_t)size;
        }
    }
    sqlite3_reset(row);
    database_append_bytes(database, piece, used, inputs);
    return used == sizeof piece && !database_failed(database) ? INPUTS_MORE : INPUTS_END;
}

bool saves_origin(struct database *database, int64_t id, struct blob *origin)
{
    sqlite3_stmt *row = database_query(database, "SELECT origin FROM saves WHERE id = ?", id);

    if (!database_step(database, row))
        return false;
    database_append(database, row, 0, 0, origin);
    return true;
}

bool saves_origin_is_whole(const struct blob *origin)
{
    struct wire wire = wire_reader(origin->bytes, origin->size);

    origin_transfer(&wire, &(struct origin){0});
    return wire_finished(&wire);
}

int64_t saves_find_gap(struct database *database, int64_t id, uint32_t offset)
{
    sqlite3_stmt *row = query_inputs(database, id, offset);
    int64_t end = offset;

    while (database_step(database, row)) {
        if (sqlite3_column_int64(row, 0) > end)
            break;
        end = MAX(end, sqlite3_column_int64(row, 0) + sqlite3_column_bytes(row, 1));
    }
    sqlite3_reset(row);
    if (database_number(database, "SELECT EXISTS (SELECT 1 FROM save_inputs WHERE save = ?1 AND start > ?2)", id, end))
        return end;
    return -1;
}

void saves_check(struct database *database, const struct recording *loaded)
{
    if (!saves_origin_is_whole(&loaded->origin))
        database_fail(database, "its seed is lost");
    if (saves_find_gap(database, loaded->save, loaded->start.bytes) >= 0)
        database_fail(database, "some of its keys are lost");
}

void saves_rewind(struct database *database, int64_t id, uint32_t end, bool seen)
{
    database_run(database, "DELETE FROM save_inputs WHERE save = ? AND start >= ?", id, end);
    database_run(database,
                 "UPDATE save_inputs SET bytes = substr(bytes, 1, ?2 - start)"
                 " WHERE save = ?1 AND start = (SELECT max(start) FROM save_inputs WHERE save = ?1)",
                 id, end);
    database_run(database, "DELETE FROM snapshots WHERE save = ? AND start > ?", id, end);
    database_run(database, "UPDATE saves SET rewound = rewound OR ? WHERE id = ?", seen, id);
}

bool saves_discard_some_inputs(struct database *database, int64_t id)
{
    return database_run(database,
                        "DELETE FROM save_inputs WHERE save = ?1"
                        " AND start IN (SELECT start FROM save_inputs WHERE save = ?1 ORDER BY start LIMIT ?2)",
                        id, ROWS_PER_DELETE) == ROWS_PER_DELETE;
}

void saves_discard_inputs(struct database *database, int64_t id)
{
    if (saves_discard_some_inputs(database, id))
        chores_put(database, (struct chore){CHORE_DISCARD_INPUTS, .subject = id});
}

void saves_delete(struct database *database, int64_t id)
{
    database_run(database, "DELETE FROM saves WHERE id = ?", id);
    saves_discard_inputs(database, id);
    chores_put(database, (struct chore){.kind = CHORE_SHRINK_FILE});
}

/* A save that is set aside has a negative `mode`, which no other has, and whose last 16 bits tell the true one. */
void saves_set_aside(struct database *database, int64_t id)
{
    database_run(database, "UPDATE saves SET mode = mode - id * 65536 WHERE id = ? AND mode >= 0", id);
}

void saves_put_back(struct database *database, int64_t id)
{
    database_run(database, "UPDATE OR IGNORE saves SET mode = " TRUE_MODE " WHERE id = ?", id);
}

void saves_put_all_back(struct database *database)
{
    sqlite3_stmt *row = database_query(database, "SELECT id FROM saves WHERE mode < 0 ORDER BY id DESC");

    while (database_step(database, row))
        saves_put_back(database, sqlite3_column_int64(row, 0));
}

/* SQLite can neither delete a row whose pages are bad, nor drop its table. So those pages are left for a salvage. */
bool saves_renew_damaged_snapshots(struct database *database)
{
    char definition[1024] = "";
    sqlite3_stmt *row;
    bool sound, cannot_tell;

    database_begin(database, false);
    row = database_query(database, "SELECT sql FROM sqlite_schema WHERE name = 'snapshots'");
    if (database_step(database, row))
        database_text(row, 0, definition, sizeof definition);
    sound = database_number(database, "SELECT integrity_check = 'ok' FROM pragma_integrity_check('snapshots')");
    database_commit(database);
    cannot_tell = database_failed(database) && !database_is_damaged(database);
    if (sound || cannot_tell || !definition[0])
        return false;
    database_begin(database, true);
    database_execute(database, "PRAGMA writable_schema = ON; DELETE FROM sqlite_schema WHERE tbl_name = 'snapshots';"
                               " PRAGMA writable_schema = RESET");
    database_execute(database, definition);
    return database_commit(database);
}
