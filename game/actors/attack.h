/* The monsters' side of a fight, with their special attacks. */
#ifndef GAME_ACTORS_ATTACK_H
#define GAME_ACTORS_ATTACK_H

struct game;
struct monster;

/* Interrupts the hero's resting, run or count, and his fight unless it is with this monster. */
void attack_disturb(struct game *game, const struct monster *attacker);

/* A leprechaun or a nymph that steals something is removed. */
void attack_hero(struct game *game, struct monster *monster);

#endif
