/* A database for a test or a tool to fill. */
#ifndef TESTS_SUPPORT_OPEN_DATABASE_H
#define TESTS_SUPPORT_OPEN_DATABASE_H

#include "scores/database.h"
#include "scores/schema.h"
#include <stdio.h>
#include <stdlib.h>

/* Makes it if need be, and brings its schema up to date; or says why not, and exits. */
static inline struct database *open_database(const char *path)
{
    struct database *database = database_connect(path, DATABASE_WRITE);

    database_migrate(database, SCHEMA_VERSION);
    if (database_failed(database)) {
        fprintf(stderr, "%s: %s\n", path, database_error(database));
        exit(EXIT_FAILURE);
    }
    return database;
}

#endif
