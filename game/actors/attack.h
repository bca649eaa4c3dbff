/* The monsters' side of a fight, with their special attacks. */
#ifndef GAME_ACTORS_ATTACK_H
#define GAME_ACTORS_ATTACK_H

struct game;
struct monster;

/* Any attack breaks the hero's rest and whatever he was doing, but for a fight with this very monster. */
void attack_disturb(struct game *game, const struct monster *attacker);

/* A thief that gets what it came for is removed. */
void attack_hero(struct game *game, struct monster *monster);

#endif
