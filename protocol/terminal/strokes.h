/*
 * The order in which to draw a map on a blank terminal that has no cursor addresses. There every column that is passed
 * costs a byte, so it is cheaper to finish one room before the next than to cross the screen for each row.
 */
#ifndef PROTOCOL_TERMINAL_STROKES_H
#define PROTOCOL_TERMINAL_STROKES_H

#include "protocol/view/screen.h"

/* Cells side by side, none of them blank. */
struct stroke {
    int8_t y, x, end_x;
};

struct strokes {
    uint32_t rows; /* Those that show some of the map. The strokes cover them, and no others. */
    int count;
    struct stroke list[SCREEN_ROWS * SCREEN_COLUMNS / 2];
};

/* Within `extent`, and below the top row. */
void strokes_find(struct strokes *strokes, const struct screen *screen, struct point extent);

/* Takes out the one that the cursor can reach soonest. There must be one. */
struct stroke strokes_take_nearest(struct strokes *strokes, struct point cursor);

#endif
