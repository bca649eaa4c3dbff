/* Stocks a new level with gold, monsters, items and traps. */
#ifndef GAME_WORLD_STOCK_H
#define GAME_WORLD_STOCK_H

struct game;

/* A room gets its gold and its monster as soon as it is dug. */
void stock_room(struct game *game, int index);
/* The rest comes once the passages are dug. */
void stock_level(struct game *game);

#endif
