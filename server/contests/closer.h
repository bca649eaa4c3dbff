/*
 * Brings one contest from the end of its time to its result. It resumes each saved game, a few at a time, and ends it
 * as a quit. It keeps nothing that is not in the database, so after a kill another simply begins again.
 */
#ifndef SERVER_CONTESTS_CLOSER_H
#define SERVER_CONTESTS_CLOSER_H

#include "scores/contests.h"

struct closer;
struct games;
struct players;

struct closer *closer_new(struct games *games, struct players *players, const struct contest *contest);
void closer_tick(struct closer *closer);
/* Whether every game has ended and been confirmed. It then has no work under way, and may be freed. */
bool closer_is_done(const struct closer *closer);

/* Leaves its games as they are. Free it once storage is idle. */
void closer_halt(struct closer *closer);
void closer_free(struct closer *closer);

#endif
