/* What must hold whenever the game shows a frame, whatever has been typed. Each aborts at a broken rule. */
#ifndef TESTS_GAME_INVARIANTS_H
#define TESTS_GAME_INVARIANTS_H

#include "tests/game/table.h"

/* The view, the pack, the monsters and the floor. Fit to be a table's `watch`. */
void invariants_check(struct table *table);

/* At the command prompt: a snapshot can be taken, loads, and is saved again as the same bytes. */
void invariants_check_snapshot(struct table *table);

/* For a game that is over: the server would accept its outcome. */
void invariants_check_outcome(struct table *table);

#endif
