/* What each kind of magic item looks like in this game. */
#ifndef GAME_ITEMS_APPEARANCE_H
#define GAME_ITEMS_APPEARANCE_H

#include "game/items/item.h"

enum { TITLE_SIZE = 48, COLOR_COUNT = 27, STONE_COUNT = 26, METAL_COUNT = 22, WOOD_COUNT = 33 };

struct appearance {
    uint8_t colors[POTION_COUNT], stones[RING_COUNT];
    uint8_t materials[WAND_COUNT]; /* The metals, then the woods. */
    char titles[SCROLL_COUNT][TITLE_SIZE];
};

void appearance_shuffle(struct game *game);

/* Its color, title, stone or material. */
const char *appearance_of(struct game *game, const struct item *item);
bool appearance_is_staff(struct game *game, const struct item *wand);
int appearance_stone_worth(struct game *game, const struct item *ring);

const char *appearance_random_color(struct game *game);
/* `color`, unless the hero is hallucinating. */
const char *appearance_apparent_color(struct game *game, const char *color);

#endif
