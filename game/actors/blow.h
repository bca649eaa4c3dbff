/* One attack's dice and bonuses, and the rolls to hit and for damage. */
#ifndef GAME_ACTORS_BLOW_H
#define GAME_ACTORS_BLOW_H

#include "game/actors/species.h"

struct item;
struct monster;

/* A hit bonus large enough to hit any armor class. */
enum { SURE_HIT = 100 };

struct blow {
    const char *missile; /* Its name; NULL for a blow by hand. */
    int swings;
    struct dice damage[MOST_ATTACKS];
    int hit_bonus, damage_bonus;
};

/* The hero's, before his strength is added. */
struct blow blow_by_hand(struct game *game);
struct blow blow_by_missile(struct game *game, const struct item *missile);
void blow_add_strength(struct blow *blow, int strength);

struct blow blow_by_monster(const struct monster *monster);

bool blow_swing_hits(struct game *game, int level, int armor_class, int bonus);
/* The damage that a blow does, or -1 if every swing misses. */
int blow_roll(struct game *game, const struct blow *blow, int level, int armor_class, bool defender_alert);

#endif
