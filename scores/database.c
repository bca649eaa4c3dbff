#include "scores/database.h"

#include "protocol/text.h"
#include "scores/schema.h"
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_STATEMENTS = 160 };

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

static bool check(struct database *database, int status)
{
    if (status != SQLITE_OK && status != SQLITE_ROW && status != SQLITE_DONE)
        database_fail(database, sqlite3_errmsg(database->handle));
    return !database->failed;
}

static void execute(struct database *database, const char *script)
{
    if (!database->failed)
        check(database, sqlite3_exec(database->handle, script, NULL, NULL, NULL));
}

static void migrate(struct database *database)
{
    int64_t version = database_number(database, "PRAGMA user_version", "");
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
    database_run(database, writing ? "BEGIN IMMEDIATE" : "BEGIN", "");
}

bool database_commit(struct database *database)
{
    for (int i = 0; i < database->statement_count; i++)
        if (sqlite3_stmt_busy(database->statements[i].compiled))
            sqlite3_reset(database->statements[i].compiled);
    database_run(database, "COMMIT", "");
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
    if (database->statement_count == MOST_STATEMENTS)
        database_fail(database, "too many statements");
    else if (check(database,
                   sqlite3_prepare_v3(database->handle, sql, -1, SQLITE_PREPARE_PERSISTENT, &compiled, NULL))) {
        database->statements[database->statement_count].sql = sql;
        database->statements[database->statement_count++].compiled = compiled;
    }
    return compiled;
}

static int bind_next(sqlite3_stmt *statement, int index, char type, va_list *arguments)
{
    const void *bytes;

    if (type == 'i')
        return sqlite3_bind_int(statement, index, va_arg(*arguments, int));
    if (type == 'l')
        return sqlite3_bind_int64(statement, index, va_arg(*arguments, int64_t));
    bytes = va_arg(*arguments, const void *);
    if (type == 't')
        return sqlite3_bind_text(statement, index, bytes, -1, SQLITE_STATIC);
    return sqlite3_bind_blob64(statement, index, bytes ? bytes : "", va_arg(*arguments, size_t), SQLITE_STATIC);
}

static sqlite3_stmt *prepare(struct database *database, const char *sql, const char *types, va_list *arguments)
{
    sqlite3_stmt *statement = database->failed ? NULL : compile(database, sql);

    for (int i = 0; statement && types[i] != '\0'; i++)
        check(database, bind_next(statement, i + 1, types[i], arguments));
    return statement;
}

sqlite3_stmt *database_query(struct database *database, const char *sql, const char *types, ...)
{
    sqlite3_stmt *statement;
    va_list arguments;

    va_start(arguments, types);
    statement = prepare(database, sql, types, &arguments);
    va_end(arguments);
    return statement;
}

bool database_step(struct database *database, sqlite3_stmt *statement)
{
    int status = database->failed ? SQLITE_DONE : sqlite3_step(statement);

    return check(database, status) && status == SQLITE_ROW;
}

int database_run(struct database *database, const char *sql, const char *types, ...)
{
    sqlite3_stmt *statement;
    va_list arguments;

    va_start(arguments, types);
    statement = prepare(database, sql, types, &arguments);
    va_end(arguments);
    while (database_step(database, statement))
        continue;
    return database->failed ? 0 : sqlite3_changes(database->handle);
}

int64_t database_number(struct database *database, const char *sql, const char *types, ...)
{
    sqlite3_stmt *statement;
    va_list arguments;
    int64_t number;

    va_start(arguments, types);
    statement = prepare(database, sql, types, &arguments);
    va_end(arguments);
    number = database_step(database, statement) ? sqlite3_column_int64(statement, 0) : 0;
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
    if (!bytes || !(grown = realloc(blob->bytes, blob->size + size - skip))) {
        database_fail(database, "out of memory");
        return;
    }
    memcpy(grown + blob->size, bytes + skip, size - skip);
    *blob = (struct blob){grown, blob->size + size - skip};
}
