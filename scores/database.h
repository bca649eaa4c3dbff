/* The SQLite database. After a fault all that follows does nothing, so a caller checks once, at commit. */
#ifndef SCORES_DATABASE_H
#define SCORES_DATABASE_H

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
 * `sql` must be a string constant: it is compiled once. Each letter of `types` takes an argument for the next
 * parameter: i an int, l an int64_t, t a string, b a pointer and a size_t. They must outlive the statement's use.
 */
sqlite3_stmt *database_query(struct database *database, const char *sql, const char *types, ...);
bool database_step(struct database *database, sqlite3_stmt *statement);
/* Runs it to its end, and returns how many rows it changed. */
int database_run(struct database *database, const char *sql, const char *types, ...);
/* The first column of the first row, or 0. */
int64_t database_number(struct database *database, const char *sql, const char *types, ...);

void database_text(sqlite3_stmt *row, int column, char *text, size_t size);
/* Adds a column's bytes, but for the first `skip`, to `blob`. */
void database_append(struct database *database, sqlite3_stmt *row, int column, size_t skip, struct blob *blob);

#endif
