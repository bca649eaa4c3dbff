/* The SQLite database. After a fault all that follows does nothing, so a caller checks once, at commit. */
#ifndef SCORES_DATABASE_H
#define SCORES_DATABASE_H

#include "protocol/common.h"
#include "scores/sql_value.h"
#include <sqlite3.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { DATABASE_ERROR_SIZE = 160 };

struct database;

/* Bytes that their holder must free. */
struct blob {
    uint8_t *bytes;
    size_t size;
};

enum database_access {
    DATABASE_READ,
    DATABASE_WRITE,
    DATABASE_DRAFT, /* For a file that is thrown away unless it is finished: nothing is synced, and no key cascades. */
};

/* Never NULL: a connection that could not be made has failed. */
struct database *database_connect(const char *path, enum database_access access);
/* 0 for a database with no schema yet. */
int64_t database_version(struct database *database);
/* Fails, and changes nothing, if its own version or the one that is wanted is later than this release knows. */
void database_migrate(struct database *database, int64_t wanted);

/* A further connection, which cannot write and never makes the writer wait. NULL if it fails, with the reason. */
struct database *database_open_reader(const char *path, char error[static DATABASE_ERROR_SIZE]);
void database_close(struct database *database);

void database_begin(struct database *database, bool writing);
/* Commits, and the disk has it; or rolls back if anything failed. */
bool database_commit(struct database *database);
/* Has the next commit copy the log into the file. Left to SQLite, much would pile up, and then take long. */
void database_checkpoint_after_commit(struct database *database);
/* Outside a transaction. Waits up to a second for readers. If true, the next write reuses the log from its start. */
bool database_restart_log(struct database *database);
bool database_failed(const struct database *database);
/* Whether the fault lies in what is stored, so that trying again is no use. If not, it is a full disk or the like. */
bool database_is_damaged(const struct database *database);
bool database_may_be_full(const struct database *database);
const char *database_error(const struct database *database);
/* Fails the transaction, as damage. */
void database_fail(struct database *database, const char *format, ...) PRINTF_LIKE(2, 3);
/* Fails it for a reason that may pass. */
void database_fail_for_now(struct database *database, const char *format, ...) PRINTF_LIKE(2, 3);
/* Lets a transaction go on. If it writes and has met a bad page, this is no use: SQLite will never commit it. */
void database_forget_failure(struct database *database);

/* Runs statements that take no values. A format is as for sqlite3_mprintf(). */
void database_execute(struct database *database, const char *script);
void database_execute_format(struct database *database, const char *format, ...);
/* For the rest of SQLite's interface. Pass each status to database_check(). */
sqlite3 *database_handle(struct database *database);
void database_check(struct database *database, int status);

/*
 * Each takes SQL, and then a value for each of its parameters: see sql_value.h. The SQL must be a string constant,
 * since it is compiled once and found again by its address.
 */
#define database_query(database, ...) database_query_values(database, SQL_WITH_VALUES(__VA_ARGS__))
/* Runs it to its end, and returns how many rows it changed. */
#define database_run(database, ...) database_run_values(database, SQL_WITH_VALUES(__VA_ARGS__))
/* The first column of the first row, or 0. */
#define database_number(database, ...) database_number_values(database, SQL_WITH_VALUES(__VA_ARGS__))

sqlite3_stmt *database_query_values(struct database *database, const char *sql, const struct sql_value *values);
int database_run_values(struct database *database, const char *sql, const struct sql_value *values);
int64_t database_number_values(struct database *database, const char *sql, const struct sql_value *values);

/* Moves to a query's next row. False if there is none. */
bool database_step(struct database *database, sqlite3_stmt *statement);
void database_text(sqlite3_stmt *row, int column, char *text, size_t size);
/* Adds a column's bytes, but for the first `skip`, to `blob`. */
void database_append(struct database *database, sqlite3_stmt *row, int column, size_t skip, struct blob *blob);
void database_append_bytes(struct database *database, const uint8_t *bytes, size_t size, struct blob *blob);

#endif
