/* For pages and replays: a connection that only reads, on a thread of its own, so that no commit waits for them. */
#ifndef SERVER_DATABASE_DB_READER_H
#define SERVER_DATABASE_DB_READER_H

#include "scores/database.h"
#include <sys/queue.h>

struct event_base;
struct db_reader;

struct lookup {
    void (*run)(struct lookup *lookup, struct database *database); /* On the library's thread, in one transaction. */
    void (*done)(struct lookup *lookup);                           /* On the loop. */
    bool succeeded;
    STAILQ_ENTRY(lookup) link;
};

/* From inside the data folder, once storage is open. Logs why, if it cannot. */
struct db_reader *db_reader_open(struct event_base *base);
/* Only once it has no lookups. */
void db_reader_close(struct db_reader *db_reader);

void db_reader_submit(struct db_reader *db_reader, struct lookup *lookup);
/* Lookups submitted and not yet done. */
int db_reader_load(const struct db_reader *db_reader);

#endif
