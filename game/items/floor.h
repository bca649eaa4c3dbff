/* The items of the level: those lying about, and those that monsters carry. */
#ifndef GAME_ITEMS_FLOOR_H
#define GAME_ITEMS_FLOOR_H

#include "game/items/item.h"
#include "protocol/view/screen.h"

struct monster;

enum { FLOOR_CAPACITY = 256 };

struct floor_item {
    struct item item;
    uint32_t serial; /* Identifies it as a monster's goal. */
    struct point at;
    uint8_t carrier; /* A monster's id, or 0 if it lies at `at`. */
};

struct floor {
    int count;
    struct floor_item items[FLOOR_CAPACITY]; /* Oldest first. Any change moves them. */
};

/* The next older item that `carrier` has (0 for the floor), or the newest if `previous` is NULL. */
struct floor_item *floor_next(struct game *game, int carrier, struct floor_item *previous);
#define FOR_EACH_FLOOR_ITEM(each, game) \
    for (struct floor_item *each = floor_next(game, 0, NULL); each; each = floor_next(game, 0, each))

struct floor_item *floor_at(struct game *game, struct point at);
/* Nothing lies about, whatever monsters may carry. */
bool floor_is_bare(struct game *game);
bool floor_is_full(const struct game *game);
/* Whether a scroll of scare monster is in plain view there. */
bool floor_scares_at(struct game *game, struct point at);

/* On a full level, these lose the item. */
void floor_put(struct game *game, const struct item *item, struct point at);
void floor_give(struct game *game, const struct item *item, const struct monster *carrier);

/* Monsters that wanted it turn on the hero. The caller restores the tile. */
struct item floor_take(struct game *game, struct floor_item *thing);
/* Makes the tile where an item lay a floor or a passage, by `room`. It draws nothing. */
void floor_restore_ground(struct game *game, struct point at, int room);

/* Chooses among the bare cells around `center`. On false there is none, and `*at` is unchanged. */
bool floor_landing_place(struct game *game, struct point center, struct point *at);
/* False if the item had nowhere to land, and is gone. */
bool floor_let_fall(struct game *game, const struct item *item, struct point center);

#endif
