/* The dice of a fight, and the hero's side of it. */
#ifndef GAME_ACTORS_COMBAT_H
#define GAME_ACTORS_COMBAT_H

#include "game/actors/monster.h"

struct item;

struct blow {
    const char *missile; /* What flew; NULL for a blow by hand. */
    int swings;
    struct dice damage[MOST_ATTACKS];
    int hit_bonus, damage_bonus;
};

bool combat_swing(struct game *game, int level, int armor_class, int bonus);
bool combat_saving_throw(struct game *game, int difficulty, int level);

/* The damage that a blow does, or -1 if every swing misses. */
int combat_roll(struct game *game, const struct blow *blow, int level, int armor_class, bool defender_alert);

/* Adds an account of a blow by hand to the message. `attacker` is NULL for the hero. */
void combat_describe(struct game *game, const char *attacker, const char *defender, bool hit);

struct blow combat_thrown_blow(struct game *game, const struct item *missile);

/* The hero attacks. Returns whether he hit. */
bool combat_strike(struct game *game, struct monster *monster, const struct blow *blow);
void combat_melee(struct game *game, struct monster *monster);
void combat_slay(struct game *game, struct monster *monster, bool announce);

/* A disguised xeroc shows itself to a hero who can see. Returns whether it did. */
bool combat_unmask(struct game *game, struct monster *monster);

#endif
