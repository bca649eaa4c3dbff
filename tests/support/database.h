/* A database in memory, for unit tests. */
#ifndef TESTS_SUPPORT_DATABASE_H
#define TESTS_SUPPORT_DATABASE_H

#include "scores/accounts.h"
#include "tests/support/open_database.h"
#include "tests/support/unit.h"

/* It holds guests with ids from 1, and a transaction has begun. */
static inline struct database *database_with_guests(int count)
{
    struct database *database = open_database(":memory:");

    database_begin(database, true);
    for (int id = 1; id <= count; id++)
        accounts_create(database, &(struct account){.id = id, .key_hash = {(uint8_t)id}}, 0);
    return database;
}

#endif
