/* The SQLite database. After a fault all that follows does nothing, so a caller checks once, at commit. */
#ifndef SCORES_DATABASE_H
#define SCORES_DATABASE_H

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

/* Makes it if need be, and brings its schema up to date. NULL on failure, with the reason in `error`. */
struct database *database_open(const char *path, char error[static DATABASE_ERROR_SIZE]);
/* A further connection to one that is open. It cannot write, and never makes the writer wait. */
struct database *database_open_reader(const char *path, char error[static DATABASE_ERROR_SIZE]);
void database_close(struct database *database);

void database_begin(struct database *database, bool writing);
/* Commits, and the disk has it; or rolls back if anything failed. */
bool database_commit(struct database *database);
bool database_failed(const struct database *database);
const char *database_error(const struct database *database);
void database_fail(struct database *database, const char *reason);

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

#endif
