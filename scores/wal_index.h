/*
 * SQLite keeps an index of its log in the -shm file, which it maps into memory. On a copy-on-write file system, any
 * store to a mapped page may need a new block, and raises SIGBUS if the disk is full. These two keep the process alive.
 */
#ifndef SCORES_WAL_INDEX_H
#define SCORES_WAL_INDEX_H

#include <sqlite3.h>

struct wal_index_guard {
    sqlite3_io_methods methods;
    const sqlite3_io_methods *original;
};

/* Makes a connection see a full disk as an error, before it stores. `guard` must last until the connection closes. */
void wal_index_guard(struct wal_index_guard *guard, sqlite3 *connection);

/* The disk can still fill between the guard's test and the store. From now on, such a store waits for room. */
void wal_index_catch_faults(void);

#endif
