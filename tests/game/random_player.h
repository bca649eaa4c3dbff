/* Plays a game from random or fuzzed bytes. Low bytes are keys; high ones choose a whole action, such as a zap. */
#ifndef TESTS_GAME_RANDOM_PLAYER_H
#define TESTS_GAME_RANDOM_PLAYER_H

#include "tests/game/harness.h"

struct random_player {
    struct harness harness;
    const uint8_t *bytes;
    size_t left;
    char action[32]; /* The keys being played. */
};

/* Borrows the bytes. The first few choose the dungeon, the generator, the options and wizard mode. */
void random_player_init(struct random_player *player, const uint8_t *bytes, size_t size);

/* Plays until the bytes run out. Returns whether the game is over. */
bool random_player_play(struct random_player *player);

#endif
