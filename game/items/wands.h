/* The fourteen wands and staffs. */
#ifndef GAME_ITEMS_WANDS_H
#define GAME_ITEMS_WANDS_H

struct game;

/* The command z. */
void wands_zap(struct game *game);

#endif
