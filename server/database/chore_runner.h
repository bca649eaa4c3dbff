/* Has the writer do the database's chores in the background, a short step at a time, and for at most half its time. */
#ifndef SERVER_DATABASE_CHORE_RUNNER_H
#define SERVER_DATABASE_CHORE_RUNNER_H

#include "server/database/storage.h"

struct chore_runner;

/* It finds new chores by itself. */
struct chore_runner *chore_runner_new(struct runtime *runtime, const struct storage *storage);

/* What is left waits for the next start. Free it once storage is idle. Both take NULL. */
void chore_runner_halt(struct chore_runner *runner);
void chore_runner_free(struct chore_runner *runner);

#endif
