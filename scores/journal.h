/*
 * Puts each key on record without waiting for the disk. The journal is a ring in a file: what is written there outlives
 * the process at once, and outlives the machine once it has been drained into the database.
 *
 * One thread adds; another reads what was added before a position that the first has handed it.
 */
#ifndef SCORES_JOURNAL_H
#define SCORES_JOURNAL_H

#include "scores/notes.h"

enum { JOURNAL_SIZE = 2 * 1024 * 1024, JOURNAL_MOST_INPUT_BYTES = 768 };

struct journal;

/*
 * Its backlog is then whatever a crash left behind, which must be drained before anything is added. If it cannot be
 * opened, this fails the database's transaction and returns NULL.
 */
struct journal *journal_open(const char *path, struct database *database);
void journal_close(struct journal *journal);

/* Each returns false if the ring has no room. */
bool journal_add_account(struct journal *journal, const struct account *account, int64_t now);
bool journal_add_save(struct journal *journal, int64_t id, int64_t player, int mode, const uint8_t *origin, size_t size,
                      int64_t now);
bool journal_add_inputs(struct journal *journal, int64_t save, uint32_t start, const uint8_t *bytes, size_t size);
bool journal_add_bot_played(struct journal *journal, int64_t save);

uint64_t journal_drained(const struct journal *journal);
uint64_t journal_position(const struct journal *journal);
size_t journal_backlog(const struct journal *journal);
/* What was added after this position is only in memory, since the file would not take it, until it is drained. */
uint64_t journal_written(const struct journal *journal);

/*
 * To drain the backlog up to `end`: read it, store the notes and mark them drained in one transaction, and once that is
 * committed have the adding thread release them. Reading is as notes_read().
 */
bool journal_read(const struct journal *journal, uint64_t end, struct notes *notes);
void journal_mark_drained(struct database *database, uint64_t end);
void journal_release(struct journal *journal, uint64_t end);

#endif
