/* What the player has learned about items, and the names that he has given them. */
#ifndef GAME_ITEMS_KNOWLEDGE_H
#define GAME_ITEMS_KNOWLEDGE_H

#include "game/items/item.h"
#include "protocol/view/view.h"

enum {
    MAGIC_KIND_COUNT = POTION_COUNT + SCROLL_COUNT + RING_COUNT + WAND_COUNT,
    LABEL_COUNT = 32, /* More than a pack can hold. */
};

struct kind_knowledge {
    bool known;
    char guess[VIEW_TYPED_SIZE];
};

/* The player's name for a magic item is a `guess`, shared by its whole kind. Any other item gets a label of its own. */
struct knowledge {
    struct kind_knowledge kinds[MAGIC_KIND_COUNT];
    char labels[LABEL_COUNT][VIEW_TYPED_SIZE];
};

static inline bool knowledge_has_name(const struct kind_knowledge *knowledge)
{
    return knowledge->known || knowledge->guess[0] != '\0';
}

/* NULL unless the item is a potion, scroll, ring or wand. */
struct kind_knowledge *knowledge_of(struct game *game, const struct item *item);
/* "" if it has none. */
const char *knowledge_label(struct game *game, const struct item *item);

/* Learns its kind and its particulars. */
void knowledge_identify(struct game *game, struct item *item);

/* The command c. */
void knowledge_name_item(struct game *game);
/* After a potion or scroll is used up: asks for a guess, unless its kind has a name. */
void knowledge_ask_for_guess(struct game *game, const struct item *item);

#endif
