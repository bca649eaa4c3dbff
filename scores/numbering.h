/* The numbers of lost games and players are not used again: links, the xlogfile and guests' names have them. */
#ifndef SCORES_NUMBERING_H
#define SCORES_NUMBERING_H

#include "scores/database.h"

/* The highest that have been given out. */
struct numbering {
    int64_t game, player, save;
};

struct numbering numbering_read(struct database *database);

/*
 * Moves each past `used`, and past all that a busy server could have given out in the time that is `unaccounted_ms`
 * for. Going by the clock keeps two restores of one backup apart, even on two machines.
 */
void numbering_skip(struct database *database, struct numbering used, int64_t unaccounted_ms);

#endif
