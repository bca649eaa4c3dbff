/*
 * One commit: the journal's backlog, and then some jobs. Once SQLite has met a bad page it will commit nothing of that
 * transaction, savepoints or no. So whatever meets damage is left out, and the rest are run again without it.
 */
#ifndef SERVER_DATABASE_BATCH_H
#define SERVER_DATABASE_BATCH_H

#include "server/base/worker.h"
#include "server/database/data_files.h"

/*
 * Marks each job that met damage, and sets aside each note that did. False only if the disk would not take the rest,
 * and then the database has the reason.
 */
bool batch_commit(const struct data_files *files, uint64_t journal_end, struct jobs *jobs);

#endif
