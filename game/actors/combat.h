/* The hero's side of a fight. */
#ifndef GAME_ACTORS_COMBAT_H
#define GAME_ACTORS_COMBAT_H

#include "game/actors/blow.h"

/* Adds an account of a blow by hand to the message. `attacker` is NULL for the hero. */
void combat_describe(struct game *game, const char *attacker, const char *defender, bool hit);

/* The hero attacks. Returns whether he hit. */
bool combat_strike(struct game *game, struct monster *monster, struct blow blow);
void combat_slay(struct game *game, struct monster *monster, bool announce);

/* What a leprechaun gives up or steals. The hero's saving throw decides whether it is one heap or five. */
int combat_leprechaun_gold(struct game *game, bool for_hero);

/* A disguised xeroc shows itself to a hero who can see. Returns whether it did. */
bool combat_unmask(struct game *game, struct monster *monster);

#endif
