/* The dice. The order of rolls is part of the rules: never put two in one expression. */
#ifndef GAME_WORLD_RANDOM_H
#define GAME_WORLD_RANDOM_H

#include "protocol/channel/record.h"

struct game;

enum { RANDOM_BLOCK_WORDS = 16 };

struct random {
    bool numbered;
    uint32_t state; /* Of the original generator. */
    uint8_t seed[SEED_SIZE];
    uint64_t drawn; /* Words taken from the ChaCha20 stream. */
    bool block_ready;
    uint8_t block[RANDOM_BLOCK_WORDS][4];
};

struct dice {
    int count, sides;
};

void random_init(struct random *random, const struct origin *origin);

/* 0 to range - 1. A range of 0 gives 0 and draws nothing. */
int random_below(struct game *game, int range);
int random_roll(struct game *game, int count, int sides);
/* Within a twentieth of `mean`. */
int random_spread(struct game *game, int mean);

static inline bool random_one_in(struct game *game, int odds)
{
    return random_below(game, odds) == 0;
}

static inline bool random_percent(struct game *game, int chance)
{
    return random_below(game, 100) < chance;
}

static inline bool random_saving_throw(struct game *game, int difficulty, int level)
{
    return random_roll(game, 1, 20) >= 14 + difficulty - level / 2;
}

/* Picks evenly among candidates met one by one: true if this one replaces the pick so far. */
static inline bool random_replaces_pick(struct game *game, int *candidates)
{
    *candidates += 1;
    return random_one_in(game, *candidates);
}

#endif
