/* The loop's way to the database: tasks, run in order on one thread, and committed together with the journal. */
#ifndef SERVER_CORE_STORAGE_H
#define SERVER_CORE_STORAGE_H

#include "scores/journal.h"
#include <sys/queue.h>

struct server;
struct storage;

enum task_kind {
    TASK_READ,      /* Needs nothing that is only in the journal, so it works even while writing does not. */
    TASK_WRITE,     /* Sees all that came before it. Fails if that cannot be committed. */
    TASK_INSISTENT, /* The same, but is run again until it succeeds. */
};

struct task {
    enum task_kind kind;
    void (*run)(struct task *task, struct database *database); /* On the storage thread. */
    void (*done)(struct task *task);                           /* On the loop. If NULL, the task is freed. */
    bool succeeded;
    STAILQ_ENTRY(task) link;
};

/* Opens the files in the working directory. Logs why, if it cannot. */
struct storage *storage_open(struct server *server);
void storage_close(struct storage *storage);

void storage_submit(struct storage *storage, struct task *task);
/* Starts committing the journal now, rather than within the second. */
void storage_flush(struct storage *storage);
bool storage_is_idle(const struct storage *storage);

/* While writes fail, play pauses. */
bool storage_is_failing(const struct storage *storage);
/* While it is false, keys wait. */
bool storage_has_room(const struct storage *storage);

/* Each is on record when it returns. The first gives the account its id, and the second returns the game's. */
void storage_add_account(struct storage *storage, struct account *account);
int64_t storage_add_save(struct storage *storage, int64_t player, bool numbered, const uint8_t *origin, size_t size);
void storage_add_inputs(struct storage *storage, int64_t save, uint32_t start, const uint8_t *bytes, size_t size);

#endif
