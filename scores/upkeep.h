/* Does the chores, a few milliseconds at a time. */
#ifndef SCORES_UPKEEP_H
#define SCORES_UPKEEP_H

#include "scores/chores.h"

/* What is remembered between steps, to get past damage. It starts out zeroed. */
struct upkeep {
    struct chore attempted; /* As it stood before the last piece of work. */
    int64_t reached;        /* Its position afterwards. */
    struct chore damaged;
    int64_t resume_after; /* The position at which to take that chore up again. */
    int64_t stride;       /* How many games were last skipped. It doubles for as long as the damage goes on. */
};

/* Within a transaction. Returns the kind of chore that is next. A whole step can write megabytes to the log. */
enum chore_kind upkeep_step(struct database *database, struct upkeep *upkeep, bool only_one_piece);

/*
 * The last step met damage, and was rolled back. Later steps leave that game, or that chore, as it is. False if there
 * is no getting past it, since it is in the list of chores.
 */
bool upkeep_note_damage(struct upkeep *upkeep);

/* False for a file that began in format 1, until it has been rewritten whole. Its free pages are still reused. */
bool upkeep_can_shrink(struct database *database);
/* Rewrites it if it needs that and holds at most `most_bytes`. No one may be writing. A failure changes nothing. */
bool upkeep_make_shrinkable(const char *path, int64_t most_bytes, char error[static DATABASE_ERROR_SIZE]);

#endif
