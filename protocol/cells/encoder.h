/* Writes what a cells server sends. Each function fails the wire if it has too little room. */
#ifndef PROTOCOL_CELLS_ENCODER_H
#define PROTOCOL_CELLS_ENCODER_H

#include "protocol/cells/format.h"
#include "protocol/view/view.h"

enum {
    /* A move for each row and a style for each cell; a clear, the sounds, the cursor and the end. */
    CELLS_FRAME_MAX = CELLS_ROWS * (2 + 2 * CELLS_COLUMNS) + 1 + 2 + 2 + 1,
    /* Anything but a frame or a record. */
    CELLS_MESSAGE_MAX = 3 + CELLS_TEXT_MAX,
    CELLS_RECORD_HEAD = 3,
};

struct cells_frame {
    const struct screen *latest;
    uint32_t rows;   /* A bit for each row that may differ from what is shown. */
    bool repaint;    /* Draw every row, trusting nothing that is shown. A connection's first frame must. */
    unsigned events; /* Of enum view_event. */
    enum wait wait;
    enum prompt prompt;
};

/* Goes before anything else, even a refusal. */
void cells_encode_greeting(struct wire *wire);

/* Writes the difference from `shown`, and brings that up to date. Even with no difference there is a frame. */
void cells_encode_frame(struct wire *wire, struct screen *shown, const struct cells_frame *frame);

/* What is past CELLS_RECORD_MAX is left out. */
void cells_encode_record(struct wire *wire, enum cells_record kind, const void *bytes, size_t size);

void cells_encode_play_key(struct wire *wire, const char *play_key);
void cells_encode_pong(struct wire *wire);

/* `text` may be NULL, and is cut to CELLS_TEXT_MAX. */
void cells_encode_goodbye(struct wire *wire, enum cells_goodbye reason, const char *text);

#endif
