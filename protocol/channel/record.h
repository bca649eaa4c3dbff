/* A game is its origin and its inputs. This is the form in which both are sent, stored and replayed. */
#ifndef PROTOCOL_CHANNEL_RECORD_H
#define PROTOCOL_CHANNEL_RECORD_H

#include "protocol/channel/options.h"
#include <stdint.h>

/* Raised by any change of the rules that would alter a recorded game. */
enum { RULES_VERSION = 1 };

enum { SEED_SIZE = 32, ORIGIN_MAX_SIZE = 160, INPUT_MAX_SIZE = 128 };

struct origin {
    int rules;
    bool numbered; /* Dug by the original generator from `dungeon`; otherwise by ChaCha20 from `seed`. */
    uint32_t dungeon;
    uint8_t seed[SEED_SIZE];
    bool wizard;
    struct options options;
};

/* Stored: add to the end. */
enum input_kind {
    INPUT_KEY = 0,
    INPUT_OPTIONS = 1, /* The player changed them outside the game. */
    INPUT_WIZARD = 2,  /* The server has checked a wizard's password. */
    INPUT_RESIGN = 3,  /* The server ends the game as a quit. */
    INPUT_KIND_COUNT
};

struct input {
    enum input_kind kind;
    uint32_t delay_ms; /* Since the input before. For replays; the rules never see it. */
    uint8_t key;
    struct options options;
};

/* Fails for rules newer than RULES_VERSION. A reader is still told which they are, in `rules`. */
void origin_transfer(struct wire *wire, struct origin *origin);
void input_transfer(struct wire *wire, struct input *input);

#endif
