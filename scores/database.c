#include "scores/database.h"

#include "protocol/text.h"
#include "scores/schema.h"
#include "scores/wal_index.h"
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Well over the number of different statements in the program, since one too many would be taken for damage. */
enum { MOST_STATEMENTS = 512 };

struct database {
    sqlite3 *handle;
    sqlite3_vfs file_system;
    char file_system_name[32];
    struct wal_index_guard guard;
    bool failed, damaged, may_be_full, checkpoint_due;
    char error[DATABASE_ERROR_SIZE];
    int statement_count;
    struct {
        const char *sql;
        sqlite3_stmt *compiled;
    } statements[MOST_STATEMENTS];
};

static PRINTF_LIKE(3, 0) void fail(struct database *database, bool damaged, const char *format, va_list arguments)
{
    char text[DATABASE_ERROR_SIZE];

    if (database->failed)
        return;
    vsnprintf(text, sizeof text, format, arguments);
    text_sanitize(database->error, sizeof database->error, text, sizeof text); /* SQLite may quote garbled bytes. */
    database->failed = true;
    database->damaged = damaged;
}

void database_fail(struct database *database, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    fail(database, true, format, arguments);
    va_end(arguments);
}

void database_fail_for_now(struct database *database, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    fail(database, false, format, arguments);
    va_end(arguments);
}

/* Whether the fault lies in what is stored, and so would come again. */
static bool means_damage(int extended_status)
{
    switch (extended_status & 0xff) {
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
    case SQLITE_CONSTRAINT:
    case SQLITE_MISMATCH:
    case SQLITE_TOOBIG:
    case SQLITE_RANGE:
    case SQLITE_ERROR:
        return true;
    default:
        return extended_status == SQLITE_IOERR_READ || extended_status == SQLITE_IOERR_SHORT_READ;
    }
}

void database_check(struct database *database, int status)
{
    if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE)
        return;
    if (!database->failed) /* It is an I/O error, to SQLite, if it is the -shm file that does not fit. */
        database->may_be_full = status == SQLITE_FULL || status == SQLITE_IOERR || status == SQLITE_CANTOPEN;
    if (means_damage(sqlite3_extended_errcode(database->handle)))
        database_fail(database, "%s", sqlite3_errmsg(database->handle));
    else
        database_fail_for_now(database, "%s", sqlite3_errmsg(database->handle));
}

void database_execute(struct database *database, const char *script)
{
    if (!database->failed)
        database_check(database, sqlite3_exec(database->handle, script, NULL, NULL, NULL));
}

void database_execute_format(struct database *database, const char *format, ...)
{
    va_list arguments;
    char *script;

    va_start(arguments, format);
    script = sqlite3_vmprintf(format, arguments);
    va_end(arguments);
    if (!script)
        database_fail_for_now(database, "out of memory");
    database_execute(database, script);
    sqlite3_free(script);
}

int64_t database_version(struct database *database)
{
    return database_number(database, "PRAGMA user_version");
}

void database_migrate(struct database *database, int64_t wanted)
{
    int64_t version = database_version(database);

    if (version < 0 || MAX(version, wanted) > SCHEMA_VERSION)
        database_fail_for_now(database, "a newer rogued has written it");
    for (; !database->failed && version < wanted; version++) {
        database_begin(database, true);
        database_execute(database, schema_migrations[version]);
        database_execute_format(database, "PRAGMA user_version = %d", (int)version + 1);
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

struct database *database_connect(const char *path, enum database_access access)
{
    static const int flags[] = {
        [DATABASE_READ] = SQLITE_OPEN_READONLY,
        [DATABASE_WRITE] = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE,
        [DATABASE_DRAFT] = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE,
    };
    struct database *database = calloc(1, sizeof *database);

    if (!database)
        abort();
    snprintf(database->file_system_name, sizeof database->file_system_name, "rogued-%p", (void *)database);
    database->file_system = *sqlite3_vfs_find(NULL);
    database->file_system.zName = database->file_system_name;
    database->file_system.xFullPathname = keep_path;
    sqlite3_vfs_register(&database->file_system, false);
    database_check(database, sqlite3_open_v2(path, &database->handle, flags[access] | SQLITE_OPEN_NOMUTEX,
                                             database->file_system_name));
    if (!database->failed)
        wal_index_guard(&database->guard, database->handle);
    /* Without the check of cells, a write to a garbled page can spread the damage. */
    database_execute(database, "PRAGMA busy_timeout = 1000; PRAGMA temp_store = MEMORY; PRAGMA cell_size_check = ON");
    /* So that a new file can shrink. For one that can already, saying so again would be a write. */
    if (access != DATABASE_READ && database_number(database, "PRAGMA auto_vacuum") == 0)
        database_execute(database, "PRAGMA auto_vacuum = INCREMENTAL");
    /* Freed pages are cut off the file soon after, so they need not be written over first. */
    if (access == DATABASE_WRITE)
        database_execute(database, "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
                                   "PRAGMA secure_delete = FAST; PRAGMA journal_size_limit = 4194304");
    if (access == DATABASE_DRAFT)
        database_execute(database, "PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF");
    return database;
}

struct database *database_open_reader(const char *path, char error[static DATABASE_ERROR_SIZE])
{
    struct database *database = database_connect(path, DATABASE_READ);

    if (!database->failed)
        return database;
    text_copy(error, DATABASE_ERROR_SIZE, database->error);
    database_close(database);
    return NULL;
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

sqlite3 *database_handle(struct database *database)
{
    return database->handle;
}

void database_forget_failure(struct database *database)
{
    database->failed = false;
    database->damaged = false;
    database->may_be_full = false;
}

void database_begin(struct database *database, bool writing)
{
    database_forget_failure(database);
    database_run(database, writing ? "BEGIN IMMEDIATE" : "BEGIN");
}

/* A reader can keep it from finishing, and then it stays due. If it fails, the log still has everything. */
static void checkpoint(struct database *database)
{
    int logged = 0, copied = 0;

    sqlite3_wal_checkpoint_v2(database->handle, NULL, SQLITE_CHECKPOINT_PASSIVE, &logged, &copied);
    database->checkpoint_due = copied < logged;
}

bool database_commit(struct database *database)
{
    for (int i = 0; i < database->statement_count; i++)
        if (sqlite3_stmt_busy(database->statements[i].compiled))
            sqlite3_reset(database->statements[i].compiled);
    database_run(database, "COMMIT");
    if (!sqlite3_get_autocommit(database->handle))
        sqlite3_exec(database->handle, "ROLLBACK", NULL, NULL, NULL);
    if (database->checkpoint_due && !database->failed)
        checkpoint(database);
    return !database->failed;
}

void database_checkpoint_after_commit(struct database *database)
{
    database->checkpoint_due = true;
}

bool database_restart_log(struct database *database)
{
    return sqlite3_wal_checkpoint_v2(database->handle, NULL, SQLITE_CHECKPOINT_RESTART, NULL, NULL) == SQLITE_OK;
}

bool database_failed(const struct database *database)
{
    return database->failed;
}

bool database_is_damaged(const struct database *database)
{
    return database->damaged;
}

bool database_may_be_full(const struct database *database)
{
    return database->may_be_full;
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
    database_check(database, sqlite3_prepare_v3(database->handle, sql, -1, SQLITE_PREPARE_PERSISTENT, &compiled, NULL));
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
        database_check(database, bind_value(statement, count + 1, &values[count]));
    if (count != sqlite3_bind_parameter_count(statement))
        database_fail(database, "a statement was given too few values");
    return statement;
}

bool database_step(struct database *database, sqlite3_stmt *statement)
{
    int status = database->failed ? SQLITE_DONE : sqlite3_step(statement);

    database_check(database, status);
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
    database_check(database, sqlite3_reset(statement));
    return number;
}

void database_text(sqlite3_stmt *row, int column, char *text, size_t size)
{
    const char *value = (const char *)sqlite3_column_text(row, column);

    text_sanitize(text, size, value ? value : "", size);
}

void database_append_bytes(struct database *database, const uint8_t *bytes, size_t size, struct blob *blob)
{
    uint8_t *grown;

    if (size == 0)
        return;
    grown = realloc(blob->bytes, blob->size + size);
    if (!grown) {
        database_fail_for_now(database, "out of memory");
        return;
    }
    memcpy(grown + blob->size, bytes, size);
    *blob = (struct blob){grown, blob->size + size};
}

void database_append(struct database *database, sqlite3_stmt *row, int column, size_t skip, struct blob *blob)
{
    const uint8_t *bytes = sqlite3_column_blob(row, column);
    size_t size = (size_t)sqlite3_column_bytes(row, column);

    if (size > skip && !bytes)
        database_fail_for_now(database, "out of memory");
    else if (size > skip)
        database_append_bytes(database, bytes + skip, size - skip, blob);
}
