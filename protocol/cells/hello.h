/* The first thing that a cells client sends. C89. */
#ifndef PROTOCOL_CELLS_HELLO_H
#define PROTOCOL_CELLS_HELLO_H

#include "protocol/cells/format.h"

/* The magic, the version, the flags and two lengths. The texts come on top. */
enum {
    CELLS_HELLO_BARE_SIZE = CELLS_MAGIC_LENGTH + 4,
    CELLS_HELLO_MAX = CELLS_HELLO_BARE_SIZE + CELLS_PLAY_KEY_MAX + CELLS_OPTIONS_MAX
};

/*
 * Either text may be empty. `flags` is a set of CELLS_HELLO_RESUME and the like. Returns the length written, or 0 if a
 * text is too long for the protocol or for `size`.
 */
unsigned cells_build_hello(unsigned char *hello, unsigned size, const char *play_key, const char *options, int flags);

#endif
