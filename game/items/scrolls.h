/* The eighteen scrolls. */
#ifndef GAME_ITEMS_SCROLLS_H
#define GAME_ITEMS_SCROLLS_H

struct game;

/* The command r. */
void scrolls_read(struct game *game);

#endif
