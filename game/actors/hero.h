/* The hero's body: strength, experience and health. */
#ifndef GAME_ACTORS_HERO_H
#define GAME_ACTORS_HERO_H

#include "protocol/view/view.h"

struct game;

enum { BARE_ARMOR_CLASS = 10, WEAKEST = 3, STRONGEST = 31, TOP_LEVEL = 21 };

enum save { SAVE_POISON = 0, SAVE_MAGIC = 3 };

struct hero {
    struct point at, looked_from;
    uint8_t room, looked_in; /* `room` lags behind `at` in the ways that the original's does. */
    int hit_points, max_hit_points, strength, max_strength, level, experience, gold;
    int food;
    enum hunger hunger;
    int quiet_turns, helpless_turns, stuck_turns;
    int flytrap_grip; /* Flytrap bites since one last died or he teleported. */
    bool held;
    /* Quirk: false from the start and after any change of hunger, so that monsters strike as if he slept. */
    bool alert;
    bool blind, confused, hallucinating, hasted, levitating, sees_invisible, detects_monsters, confusing_touch;
};

void hero_create(struct game *game);

/* Ends the game if no hit points are left. */
void hero_hurt(struct game *game, int damage, int killer);
void hero_knock_out(struct game *game, int turns);
bool hero_saves(struct game *game, enum save against);
/* False, with a message, while he levitates. */
bool hero_reaches_floor(struct game *game);

void hero_change_strength(struct game *game, int change);
void hero_restore_strength(struct game *game);

void hero_gain_experience(struct game *game, int points);
/* Brings the level into line with the experience. */
void hero_review_level(struct game *game);
void hero_raise_level(struct game *game);
void hero_lose_level(struct game *game);

/* Once a turn. */
void hero_recover(struct game *game);

#endif
