#include "scores/database.h"

#include "protocol/text.h"
#include "scores/schema.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_STATEMENTS = 320 };

struct database {
    sqlite3 *handle;
    sqlite3_vfs file_system;
    char file_system_name[32];
    bool failed;
    char error[DATABASE_ERROR_SIZE];
    int statement_count;
    struct {
        const char *sql;
        sqlite3_stmt *compiled;
    } statements[MOST_STATEMENTS];
};

void database_fail(struct database *database, const char *reason)
{
    if (!database->failed)
        text_copy(database->error, sizeof database->error, reason);
    database->failed = true;
}

static void check(struct database *database, int status)
{
    if (status != SQLITE_OK && status != SQLITE_ROW && status != SQLITE_DONE)
        database_fail(database, sqlite3_errmsg(database->handle));
}

static void execute(struct database *database, const char *script)
{
    if (!database->failed)
        check(database, sqlite3_exec(database->handle, script, NULL, NULL, NULL));
}

static void migrate(struct database *database)
{
    int64_t version = database_number(database, "PRAGMA user_version");
    char mark[40];

    if (version < 0 || version > SCHEMA_VERSION)
        database_fail(database, "a newer rogued has written it");
    for (; !database->failed && version < SCHEMA_VERSION; version++) {
        snprintf(mark, sizeof mark, "PRAGMA user_version = %d", (int)version + 1);
        database_begin(database, true);
        execute(database, schema_migrations[version]);
        execute(database, mark);
        database_commit(database);
    }
}

/* SQLite would make the path absolute, and a server that has given up root may not be allowed down that path. */
static int keep_path(sqlite3_vfs *file_system, const char *path, int size, char *full)
{
    (void)file_system;
    text_copy(full, (size_t)size, path);
    return SQLITE_OK;
}

static struct database *open_as(bool writer, const char *path, char error[static DATABASE_ERROR_SIZE])
{
    struct database *database = calloc(1, sizeof *database);

    if (!database) {
        text_copy(error, DATABASE_ERROR_SIZE, "out of memory");
        return NULL;
    }
    snprintf(database->file_system_name, sizeof database->file_system_name, "rogued-%p", (void *)database);
    database->file_system = *sqlite3_vfs_find(NULL);
    database->file_system.zName = database->file_system_name;
    database->file_system.xFullPathname = keep_path;
    sqlite3_vfs_register(&database->file_system, false);
    check(database, sqlite3_open_v2(path, &database->handle,
                                    (writer ? SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE : SQLITE_OPEN_READONLY) |
                                        SQLITE_OPEN_NOMUTEX,
                                    database->file_system_name));
    execute(database, "PRAGMA busy_timeout = 1000; PRAGMA temp_store = MEMORY");
    if (writer) {
        execute(database, "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON");
        migrate(database);
    }
    if (!database->failed)
        return database;
    text_copy(error, DATABASE_ERROR_SIZE, database->error);
    database_close(database);
    return NULL;
}

struct database *database_open(const char *path, char error[static DATABASE_ERROR_SIZE])
{
    return open_as(true, path, error);
}

struct database *database_open_reader(const char *path, char error[static DATABASE_ERROR_SIZE])
{
    return open_as(false, path, error);
}

void database_close(struct database *database)
{
    if (!database)
        return;
    for (int i = 0; i < database->statement_count; i++)
        sqlite3_finalize(database->statements[i].compiled);
    sqlite3_close(database->handle);
    sqlite3_vfs_unregister(&database->file_system);
    free(database);
}

void database_begin(struct database *database, bool writing)
{
    database->failed = false;
    database_run(database, writing ? "BEGIN IMMEDIATE" : "BEGIN");
}

bool database_commit(struct database *database)
{
    for (int i = 0; i < database->statement_count; i++)
        if (sqlite3_stmt_busy(database->statements[i].compiled))
            sqlite3_reset(database->statements[i].compiled);
    database_run(database, "COMMIT");
    if (!sqlite3_get_autocommit(database->handle))
        sqlite3_exec(database->handle, "ROLLBACK", NULL, NULL, NULL);
    return !database->failed;
}

bool database_failed(const struct database *database)
{
    return database->failed;
}

const char *database_error(const struct database *database)
{
    return database->error;
}

static sqlite3_stmt *compile(struct database *database, const char *sql)
{
    sqlite3_stmt *compiled = NULL;

    for (int i = 0; i < database->statement_count; i++)
        if (database->statements[i].sql == sql) {
            sqlite3_reset(database->statements[i].compiled);
            return database->statements[i].compiled;
        }
    if (database->statement_count == MOST_STATEMENTS) {
        database_fail(database, "too many statements");
        return NULL;
    }
    check(database, sqlite3_prepare_v3(database->handle, sql, -1, SQLITE_PREPARE_PERSISTENT, &compiled, NULL));
    if (compiled) {
        database->statements[database->statement_count].sql = sql;
        database->statements[database->statement_count++].compiled = compiled;
    }
    return compiled;
}

static int bind_value(sqlite3_stmt *statement, int index, const struct sql_value *value)
{
    switch (value->type) {
    case SQL_INTEGER:
        return sqlite3_bind_int64(statement, index, value->integer);
    case SQL_TEXT:
        return sqlite3_bind_text(statement, index, value->bytes, -1, SQLITE_STATIC);
    case SQL_BLOB:
        return sqlite3_bind_blob64(statement, index, value->bytes ? value->bytes : "", value->size, SQLITE_STATIC);
    default:
        return sqlite3_bind_null(statement, index);
    }
}

sqlite3_stmt *database_query_values(struct database *database, const char *sql, const struct sql_value *values)
{
    sqlite3_stmt *statement = database->failed ? NULL : compile(database, sql);
    int count;

    if (!statement)
        return NULL;
    for (count = 0; values[count].type != SQL_END; count++)
        check(database, bind_value(statement, count + 1, &values[count]));
    if (count != sqlite3_bind_parameter_count(statement))
        database_fail(database, "a statement was given too few values");
    return statement;
}

bool database_step(struct database *database, sqlite3_stmt *statement)
{
    int status = database->failed ? SQLITE_DONE : sqlite3_step(statement);

    check(database, status);
    return status == SQLITE_ROW;
}

int database_run_values(struct database *database, const char *sql, const struct sql_value *values)
{
    sqlite3_stmt *statement = database_query_values(database, sql, values);

    while (database_step(database, statement))
        continue;
    return database->failed ? 0 : sqlite3_changes(database->handle);
}

int64_t database_number_values(struct database *database, const char *sql, const struct sql_value *values)
{
    sqlite3_stmt *statement = database_query_values(database, sql, values);
    int64_t number = 0;

    if (database_step(database, statement))
        number = sqlite3_column_int64(statement, 0);
    check(database, sqlite3_reset(statement));
    return number;
}

void database_text(sqlite3_stmt *row, int column, char *text, size_t size)
{
    const char *value = (const char *)sqlite3_column_text(row, column);

    text_sanitize(text, size, value ? value : "", size);
}

void database_append(struct database *database, sqlite3_stmt *row, int column, size_t skip, struct blob *blob)
{
    const uint8_t *bytes = sqlite3_column_blob(row, column);
    size_t size = (size_t)sqlite3_column_bytes(row, column);
    uint8_t *grown;

    if (size <= skip)
        return;
    grown = bytes ? realloc(blob->bytes, blob->size + size - skip) : NULL;
    if (!grown) {
        database_fail(database, "out of memory");
        return;
    }
    memcpy(grown + blob->size, bytes + skip, size - skip);
    *blob = (struct blob){grown, blob->size + size - skip};
}
