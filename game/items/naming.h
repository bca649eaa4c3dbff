/* How items are written, by what the player knows of them. */
#ifndef GAME_ITEMS_NAMING_H
#define GAME_ITEMS_NAMING_H

#include "game/items/item.h"

enum { ITEM_NAME_SIZE = 128 };

enum name_style {
    NAME_IN_LIST,     /* "A mace (weapon in hand)" */
    NAME_IN_SENTENCE, /* "a mace" */
};

/* Returns `name`. */
const char *naming_describe(struct game *game, const struct item *item, enum name_style style,
                            char name[static ITEM_NAME_SIZE]);

/* Each lasts until the end of the enclosing block. */
#define LISTED_NAME(game, item) naming_describe(game, item, NAME_IN_LIST, (char[ITEM_NAME_SIZE]){0})
#define SPOKEN_NAME(game, item) naming_describe(game, item, NAME_IN_SENTENCE, (char[ITEM_NAME_SIZE]){0})

#endif
