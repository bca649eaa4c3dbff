#include "scores/bans.h"

#include <string.h>

bool bans_set(struct database *database, const char *range, bool banned)
{
    return database_run(database, banned ? "INSERT OR IGNORE INTO bans VALUES (?)" : "DELETE FROM bans WHERE range = ?",
                        range) > 0;
}

char *bans_list(struct database *database)
{
    sqlite3_stmt *row = database_query(database, "SELECT coalesce(group_concat(range, ' '), '') FROM bans");
    const char *list = database_step(database, row) ? (const char *)sqlite3_column_text(row, 0) : NULL;

    return list ? strdup(list) : NULL;
}
