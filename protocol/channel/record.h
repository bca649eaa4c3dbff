/* A game is its origin and its inputs. This is the form in which both are sent, stored and replayed. */
#ifndef PROTOCOL_CHANNEL_RECORD_H
#define PROTOCOL_CHANNEL_RECORD_H

#include "protocol/channel/options.h"
#include <stdint.h>

/* Raised by any change of the rules that would alter a recorded game. */
enum { RULES_VERSION = 1 };

enum { SEED_SIZE = 32, ORIGIN_MAX_SIZE = 192, INPUT_MAX_SIZE = 128 };

/* Where a game's rolls come from. Stored: add to the end. */
enum dungeon_kind {
    DUNGEON_OWN = 0,      /* ChaCha20, from `seed`. */
    DUNGEON_NUMBERED = 1, /* The original generator, from `dungeon`. */
    DUNGEON_SHARED = 2,   /* Its levels from `shared_seed`, and all else from `seed`. */
    DUNGEON_KIND_COUNT
};

struct origin {
    int rules;
    enum dungeon_kind kind;
    uint32_t dungeon;
    uint8_t seed[SEED_SIZE], shared_seed[SEED_SIZE];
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
