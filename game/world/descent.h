/* Takes the hero from one level to the next, which is dug and stocked as he arrives. */
#ifndef GAME_WORLD_DESCENT_H
#define GAME_WORLD_DESCENT_H

struct game;

enum { AMULET_DEPTH = 26, LOWEST_DEPTH = 999 };

/* Levels are never kept: going up digs a new one too. */
void descent_to(struct game *game, int depth);

/* The commands > and <. */
void descent_go_down(struct game *game);
void descent_go_up(struct game *game);

#endif
