/* What the sequences that terminals send for their special keys mean. */
#ifndef PROTOCOL_TERMINAL_KEY_SEQUENCE_H
#define PROTOCOL_TERMINAL_KEY_SEQUENCE_H

#include "protocol/key.h"
#include "protocol/terminal/terminal.h"

enum {
    SEQUENCE_UNFINISHED = NO_KEY - 1,
    SEQUENCE_NONE = NO_KEY - 2,         /* No sequence starts so. */
    SEQUENCE_OPENS_STRING = NO_KEY - 3, /* Text follows, up to a terminator. */
    SEQUENCE_OPENS_CLICK = NO_KEY - 4,  /* A mouse button and its place follow. */
};

/* Returns a key, NO_KEY for a whole sequence that is no key, or one of those. `held` ends in a NUL. */
int key_sequence_match(const char *held, int length, const struct terminal *terminal);

#endif
