/* Stocks a new level with gold, monsters, items and traps. */
#ifndef GAME_WORLD_STOCK_H
#define GAME_WORLD_STOCK_H

struct game;

/* A room gets its gold and its monster as soon as it is dug. */
void stock_room(struct game *game, int index);
/* The rest comes once the passages are dug. */
void stock_level(struct game *game);
/* A shared level is dug with an Amulet whether or not the hero has one, so that all else falls in the same places. */
void stock_remove_spare_amulet(struct game *game);

#endif
