/* Moves the hero. */
#ifndef GAME_ACTORS_WALK_H
#define GAME_ACTORS_WALK_H

#include "protocol/view/screen.h"

struct game;

/* One step, with whatever it leads to: a fight, a trap, a room, something to pick up. */
void walk_step(struct game *game, struct point step);
void walk_teleport(struct game *game);

/* Where a confused walker, hero or monster, ends up. */
struct point walk_stagger(struct game *game, struct point from);

#endif
