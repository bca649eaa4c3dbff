/* What the hero carries, and which of it is in use. */
#ifndef GAME_ITEMS_PACK_H
#define GAME_ITEMS_PACK_H

#include "game/items/item.h"

enum { PACK_CAPACITY = 23 };

enum slot {
    SLOT_LEFT_HAND = 0,
    SLOT_RIGHT_HAND = 1,
    SLOT_WEAPON = 2,
    SLOT_ARMOR = 3,
    SLOT_COUNT,
    SLOT_NONE = SLOT_COUNT
};

struct pack {
    int count;
    char in_use[SLOT_COUNT];          /* Letters, or 0. */
    struct item items[PACK_CAPACITY]; /* In inventory order. Any change moves them, so remember letters. */
};

#define FOR_EACH_PACK_ITEM(each, game) \
    for (struct item *each = (game)->pack.items; each < (game)->pack.items + (game)->pack.count; each++)

/* NULL if there is none. */
struct item *pack_find(struct game *game, int letter);
struct item *pack_in_slot(struct game *game, enum slot slot);
enum slot pack_slot_of(const struct game *game, const struct item *item);
bool pack_has_amulet(struct game *game);
/* How much of PACK_CAPACITY is taken. */
int pack_load(struct game *game);

/* Returns the item in the pack, which may be a stack that it joined; or says that there is no room, and gives NULL. */
struct item *pack_add(struct game *game, const struct item *item);
void pack_announce(struct game *game, const struct item *item);

struct item pack_take_all(struct game *game, struct item *item);
/* Takes out one of a stack, or the only one. */
struct item pack_take_one(struct game *game, struct item *item);
/* The same for something eaten, drunk or read: it leaves the hand, even if more of it remain. */
struct item pack_consume(struct game *game, struct item *item);

#endif
