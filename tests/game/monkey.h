/* Plays a game by any bytes at all. Most are keys; the rest stand for whole deeds that reach deep into the rules. */
#ifndef TESTS_GAME_MONKEY_H
#define TESTS_GAME_MONKEY_H

#include "tests/game/table.h"

struct monkey {
    struct table table;
    const uint8_t *bytes;
    size_t left;
    char deed[32]; /* The keys being played. */
};

/* Borrows the bytes. The first few choose the dungeon, the generator, the options and wizard mode. */
void monkey_sit(struct monkey *monkey, const uint8_t *bytes, size_t size);

/* Plays until the bytes run out. Returns whether the game is over. */
bool monkey_play(struct monkey *monkey);

#endif
