/* Warns those who are playing in a contest that it is about to close, and ends their games when it has. */
#ifndef SERVER_CONTESTS_DEADLINE_H
#define SERVER_CONTESTS_DEADLINE_H

#include "scores/contests.h"

struct games;

/* At each tick. A game knows its own end; `contests` tell of any that has been cancelled since. */
void deadline_enforce(struct games *games, const struct contest *contests, int count);

#endif
