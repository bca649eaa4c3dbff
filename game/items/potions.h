/* The fourteen potions. */
#ifndef GAME_ITEMS_POTIONS_H
#define GAME_ITEMS_POTIONS_H

struct game;

/* The command q. */
void potions_quaff(struct game *game);

#endif
