/* Keeps one terminal in step with a screen, by sending only what differs. It never scrolls. */
#ifndef PROTOCOL_TERMINAL_PAINTER_H
#define PROTOCOL_TERMINAL_PAINTER_H

#include "protocol/terminal/terminal.h"
#include "protocol/terminal/walls.h"

struct wire;

/* Enough for a screen in which every cell needs a move and a new style. */
enum { PAINT_MAX_SIZE = 192 * 1024 };

struct paint_setup {
    const struct terminal *terminal;
    int columns, rows; /* Of the window. */
    bool monochrome;
    enum walls walls;
};

struct painter {
    struct paint_setup setup;
    bool fresh; /* Nothing is known of what the terminal shows. */
    bool cursor_known;
    uint8_t pen;         /* The color and standout in force. */
    struct screen shown; /* With pens for styles, and wall pieces among the glyphs. */
};

/* How much of a screen can be drawn in this window. */
struct point paint_extent(const struct paint_setup *setup);

/* The next frame is painted from scratch. */
void painter_reset(struct painter *painter, struct paint_setup setup);

/* Only `rows` can differ from the screen that was last painted. */
void painter_paint(struct painter *painter, const struct screen *screen, uint32_t rows, struct wire *out);

/* Leaves the terminal fit for whatever uses it next. */
void painter_finish(struct painter *painter, struct wire *out);

#endif
