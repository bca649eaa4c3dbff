/* The twenty-six species of monster. */
#ifndef GAME_ACTORS_SPECIES_H
#define GAME_ACTORS_SPECIES_H

#include "game/world/random.h"

/* A species is its letter. These have rules of their own. */
enum {
    AQUATOR = 'A',
    BAT = 'B',
    DRAGON = 'D',
    FLYTRAP = 'F',
    ICE_MONSTER = 'I',
    LEPRECHAUN = 'L',
    MEDUSA = 'M',
    NYMPH = 'N',
    ORC = 'O',
    PHANTOM = 'P',
    RATTLESNAKE = 'R',
    VAMPIRE = 'V',
    WRAITH = 'W',
    XEROC = 'X',
};

enum { MOST_ATTACKS = 3 };

struct species {
    int level, armor_class, experience;
    int loot_percent;
    bool mean, flies;
    int attack_count;
    struct dice attacks[MOST_ATTACKS];
};

const struct species *species_of(char letter);

/* One that suits the depth. Some species never wander. */
char species_for_depth(struct game *game, bool wandering);
/* Any at all. */
char species_random(struct game *game);

#endif
