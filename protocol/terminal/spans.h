/*
 * The order in which to draw a map on a blank terminal that has no cursor addresses. There every column that is passed
 * costs a byte, so it is cheaper to finish one room before the next than to cross the screen for each row.
 */
#ifndef PROTOCOL_TERMINAL_SPANS_H
#define PROTOCOL_TERMINAL_SPANS_H

#include "protocol/view/screen.h"

/* Cells side by side, none of them blank. */
struct span {
    int8_t y, x, end_x;
};

struct spans {
    uint32_t rows; /* Those that show some of the map. The spans cover them, and no others. */
    int count;
    struct span list[SCREEN_ROWS * SCREEN_COLUMNS / 2];
};

/* Within `extent`, and below the top row. */
void spans_find(struct spans *spans, const struct screen *screen, struct point extent);

/* Takes out the one that the cursor can reach soonest. There must be one. */
struct span spans_take_nearest(struct spans *spans, struct point cursor);

#endif
