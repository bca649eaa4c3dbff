/* The records that go with a cells client's frames, if it asked for extensions, and whether its clicks still hold. */
#ifndef SERVER_LINKS_CELLS_RECORDS_H
#define SERVER_LINKS_CELLS_RECORDS_H

#include "protocol/cells/encoder.h"
#include "server/players/keymap.h"
#include "server/session/link.h"
#include <sodium.h>

enum {
    CELLS_RECORDS_MAX = (CELLS_RECORD_COUNT + CELLS_ROWS) * (CELLS_RECORD_HEAD + CELLS_RECORD_MAX) +
                        MOST_PLACED_ENTRIES * (2 * CELLS_RECORD_HEAD + 1 + sizeof(struct area)) + PLACED_TEXTS_SIZE
};

struct cells_records {
    unsigned extensions;
    int64_t frame, answered; /* The last that were sent. */

    /* A digest of what the client holds of each kind, so that only changes are sent. */
    uint8_t digest_key[crypto_shorthash_KEYBYTES], digests[CELLS_RECORD_COUNT][crypto_shorthash_BYTES];
    struct keymap keymap;
    uint8_t ways[SCREEN_ROWS][SCREEN_COLUMNS];

    /* The first frames of the level, and of the choices, that stand now. */
    unsigned level;
    int64_t level_from, choices_from;
    bool is_offered[UINT8_MAX + 1];
};

/* Readies the session for them too. The caller frees the result. */
struct cells_records *cells_records_new(struct session *session, unsigned extensions);

/* They go just before the frame's cells. */
void cells_records_encode(struct cells_records *records, struct session *session, const struct picture *picture,
                          struct wire *wire);

/* What to queue for a click that names a frame: INPUT_DROPPED if it is stale, or on nothing. */
int cells_records_choice(const struct cells_records *records, const struct session *session, uint16_t frame, int key);
int cells_records_walk(const struct cells_records *records, const struct session *session, uint16_t frame, int row,
                       int column);

#endif
