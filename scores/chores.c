#include "scores/chores.h"

void chores_put(struct database *database, struct chore chore)
{
    database_run(database, "REPLACE INTO chores VALUES (?, ?, ?)", chore.kind, chore.subject, chore.position);
}

void chores_remove(struct database *database, struct chore chore)
{
    database_run(database, "DELETE FROM chores WHERE kind = ? AND subject = ?", chore.kind, chore.subject);
}

struct chore chores_next(struct database *database)
{
    sqlite3_stmt *row =
        database_query(database, "SELECT kind, subject, position FROM chores ORDER BY kind, subject LIMIT 1");
    struct chore chore = {CHORE_NONE, 0, 0};

    while (database_step(database, row))
        chore = (struct chore){sqlite3_column_int(row, 0), sqlite3_column_int64(row, 1), sqlite3_column_int64(row, 2)};
    return chore;
}
