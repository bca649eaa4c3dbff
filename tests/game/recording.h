/* Reads a game's origin and keys from a file in games/, or from a header and the output of rogue-trace. */
#ifndef TESTS_GAME_RECORDING_H
#define TESTS_GAME_RECORDING_H

#include "protocol/channel/record.h"

enum { RECORDING_CAPACITY = 100000 };

struct recording {
    struct origin origin;
    size_t count;
    uint8_t keys[RECORDING_CAPACITY];
};

/* False if the file cannot be read, has bad options or holds no keys or too many. */
bool recording_load(struct recording *recording, const char *path);

#endif
