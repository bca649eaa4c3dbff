/* Digs the rooms and mazes of the three-by-three grid. */
#ifndef GAME_WORLD_ROOMS_H
#define GAME_WORLD_ROOMS_H

struct game;

void rooms_choose_gone(struct game *game);
void rooms_dig(struct game *game, int index);

#endif
