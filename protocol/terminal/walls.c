#include "protocol/terminal/walls.h"

#include "protocol/common.h"
#include "protocol/view/glyph.h"

enum joint { JOINT_NONE, JOINT_PERHAPS, JOINT_SURE };

/* The hero or a monster may be hiding a door. */
static enum joint joint(const struct screen *screen, int y, int x, char wall)
{
    struct cell cell = screen_get(screen, (struct point){y, x});
    enum role role = cell.style & STYLE_ROLE;

    if (role == ROLE_DOOR || (role == ROLE_WALL && cell.glyph == wall))
        return JOINT_SURE;
    return role == ROLE_HERO || role == ROLE_MONSTER ? JOINT_PERHAPS : JOINT_NONE;
}

enum wall_piece walls_piece(const struct screen *screen, int y, int x)
{
    enum joint west = joint(screen, y, x - 1, GLYPH_WALL_ACROSS), east = joint(screen, y, x + 1, GLYPH_WALL_ACROSS);
    enum joint north = joint(screen, y - 1, x, GLYPH_WALL_DOWN), south = joint(screen, y + 1, x, GLYPH_WALL_DOWN);

    if (screen->cells[y][x].glyph == GLYPH_WALL_DOWN)
        return WALL_PIECE_DOWN;
    if (west == east || MAX(north, south) <= MIN(west, east))
        return WALL_PIECE_ACROSS;
    if (south >= north)
        return east > west ? WALL_PIECE_TOP_LEFT : WALL_PIECE_TOP_RIGHT;
    return east > west ? WALL_PIECE_BOTTOM_LEFT : WALL_PIECE_BOTTOM_RIGHT;
}

const char *walls_text(enum walls walls, enum wall_piece piece)
{
    static const char *const texts[WALLS_COUNT][WALL_PIECE_END] = {
        [WALLS_UTF8] = {"", "\u2500", "\u2502", "\u250c", "\u2510", "\u2514", "\u2518"},
        [WALLS_CP437] = {"", "\xc4", "\xb3", "\xda", "\xbf", "\xc0", "\xd9"},
    };

    return texts[walls][piece];
}
