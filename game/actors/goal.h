/* What a monster is after: the hero, an item or a room's gold. */
#ifndef GAME_ACTORS_GOAL_H
#define GAME_ACTORS_GOAL_H

#include "protocol/view/screen.h"

struct game;
struct monster;
struct floor_item;

struct goal {
    enum { GOAL_HERO = 0, GOAL_ITEM = 1, GOAL_GOLD = 2 } kind;
    uint32_t which; /* The item's serial, or the room whose gold it is. */
};
#define HERO_GOAL ((struct goal){.kind = GOAL_HERO})

void goal_choose(struct game *game, struct monster *monster);
/* The item is leaving the floor: monsters that wanted it turn on the hero. */
void goal_forget_item(struct game *game, const struct floor_item *thing);

/* NULL unless it is after an item. */
struct floor_item *goal_item(struct game *game, const struct monster *monster);
struct point goal_place(struct game *game, const struct monster *monster);

#endif
