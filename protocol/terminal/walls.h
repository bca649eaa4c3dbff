/* Walls drawn with lines, which need the corners that the map does not show. */
#ifndef PROTOCOL_TERMINAL_WALLS_H
#define PROTOCOL_TERMINAL_WALLS_H

#include "protocol/view/screen.h"

/* Stored in preferences: add to the end. */
enum walls { WALLS_ASCII = 0, WALLS_UTF8 = 1, WALLS_CP437 = 2, WALLS_COUNT };

/* Below the printable glyphs, so that they can stand in for them. */
enum wall_piece {
    WALL_PIECE_ACROSS = 1,
    WALL_PIECE_DOWN,
    WALL_PIECE_TOP_LEFT,
    WALL_PIECE_TOP_RIGHT,
    WALL_PIECE_BOTTOM_LEFT,
    WALL_PIECE_BOTTOM_RIGHT,
    WALL_PIECE_END
};

/* For a cell that is a wall, to judge by the four beside it. */
enum wall_piece walls_piece(const struct screen *screen, int y, int x);

/* Not for WALLS_ASCII. */
const char *walls_text(enum walls walls, enum wall_piece piece);

#endif
