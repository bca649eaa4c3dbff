/* The one thread that commits. It runs jobs in order, in batches, each in a transaction that drains the journal. */
#ifndef SERVER_DATABASE_DB_WRITER_H
#define SERVER_DATABASE_DB_WRITER_H

#include "scores/journal.h"
#include "scores/set_aside.h"
#include "server/base/worker.h"

struct db_reader;
struct db_writer;
struct runtime;

/* Opens the files in the working directory. Logs why, if it cannot. */
struct db_writer *db_writer_open(struct runtime *runtime);
void db_writer_set_reader(struct db_writer *writer, struct db_reader *reader);
void db_writer_close(struct db_writer *writer);

/*
 * The job sees all that came before it, and succeeds if it is committed. With `retry`, it is run until then, unless it
 * meets damage. If another job meets damage, this one is rolled back and run again, so `run` must start afresh.
 * On a full disk, one that `frees_space` is lent room from the reserve.
 */
void db_writer_submit(struct db_writer *writer, struct job *job);
/* The same, but it goes with the next commit, within the second, instead of causing one. */
void db_writer_submit_later(struct db_writer *writer, struct job *job);
/*
 * Passes the job to the reader once all that came before it is committed. If that commit fails, a job with `retry`
 * waits for one that succeeds, and any other is run all the same, and marked `stale`.
 */
void db_writer_read(struct db_writer *writer, struct job *job);
/* Starts committing the journal now, rather than within the second. */
void db_writer_flush(struct db_writer *writer);
bool db_writer_is_idle(const struct db_writer *writer);

/* While writes fail, play pauses. */
bool db_writer_is_failing(const struct db_writer *writer);
/* Whether the journal can take more. While it cannot, keys wait. */
bool db_writer_has_room(const struct db_writer *writer);
/* It has room, and is not failing. */
bool db_writer_takes_more(const struct db_writer *writer);

struct set_aside *db_writer_set_aside(const struct db_writer *writer);

/* Where the journal ends. On a full disk, what was added may be only in memory, and its result must then not be shown.
 */
uint64_t db_writer_position(const struct db_writer *writer);
bool db_writer_has_recorded(const struct db_writer *writer, uint64_t position);

/* Each is in the journal when it returns. The first gives the account its id. */
void db_writer_add_account(struct db_writer *writer, struct account *account);
void db_writer_add_save(struct db_writer *writer, int64_t id, int64_t player, int mode, const uint8_t *origin,
                        size_t size);
void db_writer_add_inputs(struct db_writer *writer, int64_t save, uint32_t start, const uint8_t *bytes, size_t size);
void db_writer_add_bot_played(struct db_writer *writer, int64_t save);
/* For a game that is yet to be stored, by the journal or by a job. */
int64_t db_writer_new_save_id(struct db_writer *writer);

#endif
