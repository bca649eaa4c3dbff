/* Moves the monsters that are awake. */
#ifndef GAME_ACTORS_CHASE_H
#define GAME_ACTORS_CHASE_H

#include "protocol/view/screen.h"

struct game;
struct monster;

void chase_move_all(struct game *game);

/* Puts the monster at `to`, on the level and on the remembered map. */
void chase_relocate(struct game *game, struct monster *monster, struct point to);

#endif
