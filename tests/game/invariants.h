/* What must hold whenever the game shows a frame, whatever has been typed. Each aborts at a broken rule. */
#ifndef TESTS_GAME_INVARIANTS_H
#define TESTS_GAME_INVARIANTS_H

#include "tests/game/harness.h"

/* The view, the pack, the monsters and the floor. Fit to be a harness's `on_frame`. */
void invariants_check(struct harness *harness);

/* At the command prompt: a snapshot can be taken, loads, and is saved again as the same bytes. */
void invariants_check_snapshot(struct harness *harness);

/* For a game that is over: the server would accept its outcome. */
void invariants_check_outcome(struct harness *harness);

#endif
