/* Follows what a cells server sends, however it is cut into pieces. C89: the MEGA65 runs this very code. */
#ifndef PROTOCOL_CELLS_DECODER_H
#define PROTOCOL_CELLS_DECODER_H

#include "protocol/cells/format.h"

enum cells_event {
    CELLS_EVENT_NONE, /* The input is used up. */
    CELLS_EVENT_GREETING,
    CELLS_EVENT_FRAME,    /* The screen, the cursor, `wait`, `prompt` and `sounds` are ready. */
    CELLS_EVENT_PLAY_KEY, /* It is in `text`. */
    CELLS_EVENT_PONG,
    CELLS_EVENT_GOODBYE, /* See `reason` and `text`. */
    CELLS_EVENT_RECORD,  /* See `kind`. Its `text_length` bytes, which may be anything, are in `text`. */

    /* After one of these, every call returns it again. */
    CELLS_EVENT_WRONG_VERSION,
    CELLS_EVENT_MALFORMED
};

/* The small fields come first, where a 6502 reaches them with one index. */
struct cells_decoder {
    unsigned char row, column; /* The pen; at the end of a frame, the cursor. */
    unsigned char wait, prompt, sounds;
    unsigned char reason, kind, text_length;
    unsigned char takes_records; /* Set it after cells_decoder_start(), if the hello asks for an extension. */

    /* The decoder's own. */
    const unsigned char *input, *input_end;
    unsigned char state, style, next_sounds, count, text_event;

    unsigned char changed[CELLS_ROWS]; /* Set when a row is written, for the caller to clear. */
    char text[CELLS_RECORD_MAX + 1];   /* With a terminator. */
    unsigned char glyphs[CELLS_ROWS][CELLS_COLUMNS];
    unsigned char styles[CELLS_ROWS][CELLS_COLUMNS];
};

/* Readies it for a new connection, with a blank screen. */
void cells_decoder_start(struct cells_decoder *decoder);

/* Borrows `bytes` until cells_decoder_next() has returned CELLS_EVENT_NONE. */
void cells_decoder_feed(struct cells_decoder *decoder, const unsigned char *bytes, unsigned length);
enum cells_event cells_decoder_next(struct cells_decoder *decoder);

#endif
