/* The loop's way to the database: tasks, run in order on one thread, and committed together with the journal. */
#ifndef SERVER_DATABASE_DB_WRITER_H
#define SERVER_DATABASE_DB_WRITER_H

#include "scores/journal.h"
#include <sys/queue.h>

struct server;
struct db_writer;

enum task_kind {
    TASK_READ,  /* Needs nothing that is only in the journal, so it works even while writing does not. */
    TASK_WRITE, /* Sees all that came before it. Fails if that cannot be committed. */
    TASK_RETRY, /* The same, but is run again until it succeeds. */
};

struct task {
    enum task_kind kind;
    void (*run)(struct task *task, struct database *database); /* On the storage thread. */
    void (*done)(struct task *task);                           /* On the loop. If NULL, the task is freed. */
    bool succeeded;
    STAILQ_ENTRY(task) link;
};

/* Opens the files in the working directory. Logs why, if it cannot. */
struct db_writer *db_writer_open(struct server *server);
void db_writer_close(struct db_writer *db_writer);

void db_writer_submit(struct db_writer *db_writer, struct task *task);
/* Starts committing the journal now, rather than within the second. */
void db_writer_flush(struct db_writer *db_writer);
bool db_writer_is_idle(const struct db_writer *db_writer);

/* While writes fail, play pauses. */
bool db_writer_is_failing(const struct db_writer *db_writer);
/* While it is false, keys wait. */
bool db_writer_has_room(const struct db_writer *db_writer);

/* Each is on record when it returns. The first gives the account its id, and the second returns the game's. */
void db_writer_add_account(struct db_writer *db_writer, struct account *account);
int64_t db_writer_add_save(struct db_writer *db_writer, int64_t player, bool numbered, const uint8_t *origin,
                           size_t size);
void db_writer_add_inputs(struct db_writer *db_writer, int64_t save, uint32_t start, const uint8_t *bytes, size_t size);

#endif
