/*
 * Puts each key on record without a system call. The journal is a ring in a mapped file: what is written there
 * outlives the process at once, and outlives the machine once it has been drained into the database.
 *
 * One thread adds; another drains what was added before a position that the first has handed it.
 */
#ifndef SCORES_JOURNAL_H
#define SCORES_JOURNAL_H

#include "scores/accounts.h"

enum { JOURNAL_SIZE = 2 * 1024 * 1024, JOURNAL_MOST_INPUT_BYTES = 768 };

struct journal;

/* Drains whatever a crash left behind. NULL on failure, with the reason in `error`. */
struct journal *journal_open(const char *path, struct database *database, char error[static DATABASE_ERROR_SIZE]);
void journal_close(struct journal *journal);

/* Each returns false if there is no room. */
bool journal_add_account(struct journal *journal, const struct account *account, int64_t now);
bool journal_add_save(struct journal *journal, int64_t id, int64_t player, bool numbered, const uint8_t *origin,
                      size_t size, int64_t now);
bool journal_add_inputs(struct journal *journal, int64_t save, uint32_t start, const uint8_t *bytes, size_t size);

uint64_t journal_position(const struct journal *journal);
size_t journal_backlog(const struct journal *journal);

/* Within a transaction. Once that is committed, the adding thread releases the same position. */
void journal_drain(const struct journal *journal, struct database *database, uint64_t end);
void journal_release(struct journal *journal, uint64_t end);

#endif
