/* One item, and how new ones are made. An item is a value: it is copied, never pointed to for long. */
#ifndef GAME_ITEMS_ITEM_H
#define GAME_ITEMS_ITEM_H

#include "game/items/kinds.h"

struct item {
    uint8_t class, kind;
    char letter;   /* In the pack. */
    uint8_t label; /* See knowledge_label(). */
    bool cursed : 1, identified : 1, rustproof : 1;
    bool handled : 1;  /* Has been in the pack. */
    bool has_dice : 1; /* Quirk: the starting food and armor, and most wizard-made things, miss without a roll. */
    int16_t count, hit_bonus, damage_bonus;
    union {
        int16_t armor_class; /* Lower is better. */
        int16_t charges, bonus, gold;
    };
    uint32_t bundle; /* Missiles that were made together stack together. 0 for anything else. */
};

static inline const struct item_kind *item_kind(const struct item *item)
{
    return &item_classes[item->class].kinds[item->kind];
}

static inline char item_glyph(const struct item *item)
{
    return item_classes[item->class].glyph;
}

static inline bool item_is(const struct item *item, enum item_class class, int kind)
{
    return item && item->class == class && item->kind == kind;
}

/* Potions, scrolls and food: identical ones share a letter, but each counts against PACK_CAPACITY. */
bool item_piles_up(const struct item *item);
bool item_is_magic(const struct item *item);
bool item_ring_has_bonus(const struct item *ring);
bool item_ring_is_always_cursed(const struct item *ring);
int item_armor_bonus(const struct item *armor);

struct item item_weapon(struct game *game, enum weapon kind);
struct item item_armor(enum armor kind, int bonus);
struct item item_wand(struct game *game, enum wand kind);
struct item item_gold(int pieces);
struct item item_random(struct game *game);

int item_random_gold(struct game *game);
/* What a xeroc or a hallucination may look like. */
char item_random_glyph(struct game *game);

#endif
