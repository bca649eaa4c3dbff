/* The dice. The order of rolls is part of the rules: never put two in one expression. */
#ifndef GAME_WORLD_RANDOM_H
#define GAME_WORLD_RANDOM_H

#include "protocol/channel/record.h"

struct game;

enum { RANDOM_BLOCK_WORDS = 16 };

/* A ChaCha20 stream. */
struct stream {
    uint8_t seed[SEED_SIZE];
    uint32_t number; /* One seed has many streams. */
    uint64_t drawn;  /* Words taken from it. */
    bool block_ready;
    uint8_t block[RANDOM_BLOCK_WORDS][4];
};

struct random {
    enum dungeon_kind kind;
    uint32_t state; /* Of the original generator. */
    struct stream own, shared;
    bool sharing; /* Never while the game waits for a key. */
};

struct dice {
    int count, sides;
};

void random_init(struct random *random, const struct origin *origin);

/*
 * In a shared dungeon, the rolls between these two come from the start of the stream with that number, and so are the
 * same for every player. Neither their count nor their ranges may depend on the hero. In any other they do nothing.
 */
void random_begin_shared(struct game *game, uint32_t stream);
void random_end_shared(struct game *game);
/* For a roll that depends on the hero, and may fall between them. */
bool random_own_percent(struct game *game, int chance);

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
