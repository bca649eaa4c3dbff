/* Wielding weapons, and wearing armor and rings. */
#ifndef GAME_ITEMS_GEAR_H
#define GAME_ITEMS_GEAR_H

#include "game/items/item.h"

/* How many of the worn rings are of this kind, and the sum of their bonuses. */
int gear_count_rings(struct game *game, enum ring kind);
int gear_ring_bonus(struct game *game, enum ring kind);

static inline bool gear_wears_ring(struct game *game, enum ring kind)
{
    return gear_count_rings(game, kind) > 0;
}

/* Rolls for the extra food that the rings burn this turn. */
int gear_appetite(struct game *game);
/* Without rings. */
int gear_armor_class(struct game *game);

/* Stops using the item, if it is in use. That may move it in the pack: returns its new place, or NULL if cursed. */
struct item *gear_release(struct game *game, struct item *item);
void gear_rust(struct game *game);

/* The commands w, W, T, P and R. */
void gear_wield(struct game *game);
void gear_wear(struct game *game);
void gear_take_off(struct game *game);
void gear_put_on_ring(struct game *game);
void gear_remove_ring(struct game *game);

#endif
