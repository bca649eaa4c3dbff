/* The loop's three ways to the database, each a thread with a connection of its own. */
#ifndef SERVER_DATABASE_STORAGE_H
#define SERVER_DATABASE_STORAGE_H

#include "server/database/db_reader.h"
#include "server/database/db_writer.h"

struct storage {
    struct db_writer *writer;
    struct db_reader *reader;      /* For short reads that a player is waiting for. */
    struct db_reader *bulk_reader; /* For the site, replays and exports, which must not delay those. */
};

/* From inside the data folder. Logs why, if it cannot; close it either way. */
bool storage_open(struct storage *storage, struct runtime *runtime);
/* Only once it is idle. */
void storage_close(struct storage *storage);
bool storage_is_idle(const struct storage *storage);

#endif
