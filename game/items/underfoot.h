/* Moves items between the pack and the hero's cell. */
#ifndef GAME_ITEMS_UNDERFOOT_H
#define GAME_ITEMS_UNDERFOOT_H

struct game;

/* Takes what the hero has stepped on, or only names it after the command m. */
void underfoot_collect(struct game *game);

/* The commands , and d. */
void underfoot_pick_up(struct game *game);
void underfoot_drop(struct game *game);

#endif
