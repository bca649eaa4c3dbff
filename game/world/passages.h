/* Joins the rooms with passages and doors, some of them secret. */
#ifndef GAME_WORLD_PASSAGES_H
#define GAME_WORLD_PASSAGES_H

#include "protocol/view/screen.h"

struct game;

void passages_carve(struct game *game, struct point at);
void passages_dig(struct game *game);

#endif
