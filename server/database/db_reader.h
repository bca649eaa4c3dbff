/* A connection that only reads, on a thread of its own, so that no commit waits for it. */
#ifndef SERVER_DATABASE_DB_READER_H
#define SERVER_DATABASE_DB_READER_H

#include "scores/database.h"
#include "server/base/worker.h"

struct db_reader;
struct set_aside;

/* From inside the data folder, once the writer is open. Logs why, if it cannot. */
struct db_reader *db_reader_open(struct event_base *loop, struct set_aside *set_aside);
/* Only once it has no jobs. */
void db_reader_close(struct db_reader *reader);

/* The job runs in one transaction, and sees all that has been committed. */
void db_reader_submit(struct db_reader *reader, struct job *job);
/* Jobs submitted and not yet done. */
int db_reader_load(const struct db_reader *reader);
/* Its connection, for reads at start-up, before any job. */
struct database *db_reader_database(struct db_reader *reader);

#endif
