/* What magic items look like in this game, what the player has learned about them, and the names they were given. */
#ifndef GAME_ITEMS_LORE_H
#define GAME_ITEMS_LORE_H

#include "game/items/item.h"
#include "protocol/view/view.h"

enum {
    LORE_COUNT = POTION_COUNT + SCROLL_COUNT + RING_COUNT + WAND_COUNT,
    TITLE_SIZE = 48,
    LABEL_COUNT = 32, /* More than a pack can hold. */
    COLOR_COUNT = 27,
    STONE_COUNT = 26,
    METAL_COUNT = 22,
    WOOD_COUNT = 33,
};

struct kind_lore {
    bool known;
    char guess[VIEW_TYPED_SIZE];
};

struct lore {
    uint8_t colors[POTION_COUNT], stones[RING_COUNT];
    uint8_t materials[WAND_COUNT]; /* The metals, then the woods. */
    struct kind_lore kinds[LORE_COUNT];
    char titles[SCROLL_COUNT][TITLE_SIZE];
    char labels[LABEL_COUNT][VIEW_TYPED_SIZE];
};

void lore_shuffle(struct game *game);

/* NULL unless the item is a potion, scroll, ring or wand. */
struct kind_lore *lore_of(struct game *game, const struct item *item);
/* Its color, title, stone or material. */
const char *lore_appearance(struct game *game, const struct item *item);
bool lore_is_staff(struct game *game, const struct item *wand);
int lore_stone_worth(struct game *game, const struct item *ring);

/* Learns its kind and its particulars. */
void lore_identify(struct game *game, struct item *item);

/* The name of this one item, or "". */
const char *lore_label(struct game *game, const struct item *item);
void lore_set_label(struct game *game, struct item *item, const char *text);

const char *lore_random_color(struct game *game);
/* `color`, unless the hero is hallucinating. */
const char *lore_seeming_color(struct game *game, const char *color);

#endif
