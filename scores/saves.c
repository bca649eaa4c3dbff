#include "scores/saves.h"

#include "scores/accounts.h"
#include <stdlib.h>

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

void saves_create(struct database *database, int64_t id, int64_t player, bool numbered, const uint8_t *origin,
                  size_t size, int64_t started)
{
    database_run(database,
                 "INSERT OR IGNORE INTO saves (id, player, numbered, origin, started, dropped)"
                 " SELECT ?1, id, ?3, ?4, ?5, ?6 FROM players WHERE id = ?2",
                 id, player, numbered, sql_blob(origin, size), started, SAVE_OPEN);
}

void saves_add_inputs(struct database *database, int64_t id, uint32_t start, const uint8_t *bytes, size_t size)
{
    database_run(database, "INSERT OR IGNORE INTO save_inputs SELECT id, ?2, ?3 FROM saves WHERE id = ?1", id, start,
                 sql_blob(bytes, size));
}

void saves_set_snapshot(struct database *database, int64_t id, struct mark mark, const uint8_t *bytes, size_t size)
{
    database_run(database, "REPLACE INTO snapshots SELECT id, ?2, ?3, ?4 FROM saves WHERE id = ?1", id, mark.inputs,
                 mark.bytes, sql_blob(bytes, size));
}

void saves_drop_open(struct database *database, int64_t now)
{
    database_run(database, "UPDATE saves SET dropped = ? WHERE dropped = ?", now, SAVE_OPEN);
}

void saves_set_dropped(struct database *database, int64_t id, int64_t when)
{
    database_run(database, "UPDATE saves SET dropped = ? WHERE id = ?", when, id);
}

bool saves_load(struct database *database, int64_t id, bool use_snapshot, struct recording *recording)
{
    sqlite3_stmt *row = database_query(
        database,
        "SELECT origin, bytes, inputs, start FROM saves LEFT JOIN snapshots ON save = id AND ?2 WHERE id = ?1", id,
        use_snapshot);
    int64_t next;

    if (!database_step(database, row))
        return false;
    database_append(database, row, 0, 0, &recording->origin);
    database_append(database, row, 1, 0, &recording->snapshot);
    recording->start = (struct mark){sqlite3_column_int(row, 2), sqlite3_column_int(row, 3)};

    row = database_query(database,
                         "SELECT start, bytes FROM save_inputs WHERE save = ?1 AND start >="
                         " (SELECT max(start) FROM save_inputs WHERE save = ?1 AND start <= ?2) ORDER BY start",
                         id, recording->start.bytes);
    while (database_step(database, row) &&
           (next = recording->start.bytes + (int64_t)recording->inputs.size) >= sqlite3_column_int64(row, 0))
        database_append(database, row, 1, (size_t)(next - sqlite3_column_int64(row, 0)), &recording->inputs);
    return true;
}

void saves_rewind(struct database *database, int64_t id, uint32_t end, bool seen)
{
    database_run(database, "DELETE FROM save_inputs WHERE save = ? AND start >= ?", id, end);
    database_run(
        database,
        "UPDATE save_inputs SET bytes = substr(bytes, 1, ?2 - start) WHERE save = ?1 AND start + length(bytes) > ?2",
        id, end);
    database_run(database, "DELETE FROM snapshots WHERE save = ? AND start > ?", id, end);
    database_run(database, "UPDATE saves SET rewound = rewound OR ? WHERE id = ?", seen, id);
}
