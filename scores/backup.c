#include "scores/backup.h"

#include "protocol/text.h"

static bool finish(struct database *database, char error[static DATABASE_ERROR_SIZE])
{
    bool failed = database_failed(database);

    text_copy(error, DATABASE_ERROR_SIZE, database_error(database));
    database_close(database);
    return !failed;
}

bool backup_make(const char *path, const char *copy, const struct blob *certificate,
                 char error[static DATABASE_ERROR_SIZE])
{
    struct database *database = database_open(path, error);

    if (!database)
        return false;
    database_run(database, "VACUUM INTO ?", copy);
    database_run(database, "ATTACH ? AS copy", copy);
    database_run(database, "CREATE TABLE copy.backup AS SELECT ? AS certificate",
                 sql_blob(certificate->bytes, certificate->size));
    return finish(database, error);
}

bool backup_unpack(const char *path, struct blob *certificate, char error[static DATABASE_ERROR_SIZE])
{
    struct database *database = database_open(path, error);
    sqlite3_stmt *row;

    if (!database)
        return false;
    if (database_number(database, "SELECT count(*) FROM sqlite_schema WHERE name = 'backup'") == 0)
        database_fail(database, "roguectl backup did not make it");
    if (database_number(database, "SELECT count(*) FROM pragma_integrity_check(1) WHERE integrity_check != 'ok'") != 0)
        database_fail(database, "it is damaged");
    row = database_query(database, "SELECT certificate FROM backup");
    while (database_step(database, row))
        database_append(database, row, 0, 0, certificate);
    database_run(database, "DROP TABLE backup");
    return finish(database, error);
}
