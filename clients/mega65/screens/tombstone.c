#include "clients/mega65/screens/tombstone.h"

#include "clients/mega65/line.h"
#include "clients/mega65/view.h"

/* In the server's art: the rows that are inscribed, the ground, and the columns of the face. */
enum { FIRST_INSCRIBED = 2, GROUND = 10, FACE_LEFT = 6, FACE_END = 31 };
enum { HALF_WIDTH = 17, MIDDLE = DISPLAY_COLUMNS / 2, STONE = STYLE_PLAIN | CELLS_STANDOUT };

/* The same scatter each time. */
static uint8_t scatter;

static void add_scattered(uint8_t glyph, uint8_t one_in, uint8_t end)
{
    while (line_column < end) {
        scatter = scatter * 109 + 57;
        line_style = scatter & 0x40 ? CELLS_ROLE_MAGIC : CELLS_ROLE_AMULET;
        line_add_glyph(scatter % one_in == 0 ? glyph : ' ');
    }
}

static void add_backdrop(uint8_t y, uint8_t end)
{
    if (y == GROUND - 1)
        add_scattered(SYMBOL_FLOWER, 5, end);
    else
        add_scattered(y < GROUND - 3 ? SYMBOL_DOT : ' ', 37, end);
}

static void add_inscription(const uint8_t *glyphs)
{
    uint8_t first = FACE_LEFT - 1, end = FACE_END;

    /* The first row's face is narrower, where its corners are cut. */
    if (glyphs[first] == '\'') {
        ++first;
        --end;
    }
    while (first != end && glyphs[first] == ' ')
        ++first;
    while (first != end && glyphs[end - 1] == ' ')
        --end;
    line_is_wide = end - first < HALF_WIDTH - 1;
    line_tab(MIDDLE - (line_is_wide ? end - first : (end - first) / 2));
    for (; first != end; ++first)
        line_add_glyph(glyphs[first]);
    line_is_wide = false;
}

static void add_stone(uint8_t y)
{
    static const uint8_t insets[] = {8, 4, 1, 0};
    bool has_shoulders = y < sizeof insets;
    uint8_t half_width = has_shoulders ? HALF_WIDTH - insets[y] : HALF_WIDTH;

    add_backdrop(y, MIDDLE - half_width - 1);
    line_style = has_shoulders ? STYLE_BRIGHT : STYLE_BRIGHT | CELLS_STANDOUT;
    line_add_glyph(has_shoulders ? SYMBOL_SHOULDERS : ' ');
    line_style = STONE;
    if (y >= FIRST_INSCRIBED)
        add_inscription(view_cells.glyphs[y]);
    line_tab(MIDDLE + half_width);
    line_style = STYLE_DIM | CELLS_STANDOUT;
    line_add_glyph(' ');
    line_style = has_shoulders ? STYLE_DIM : line_style;
    line_add_glyph(has_shoulders ? SYMBOL_SHOULDERS + 1 : ' ');
    add_backdrop(y, DISPLAY_COLUMNS);
}

void tombstone_draw(uint8_t top)
{
    uint8_t y;

    scatter = 0;
    for (y = 0; y != top; ++y) {
        add_backdrop(0, DISPLAY_COLUMNS);
        line_put(y);
    }
    for (y = 0; y != GROUND; ++y) {
        add_stone(y);
        line_put(top + y);
    }
    line_style = STYLE_GOOD;
    line_repeat(SYMBOL_GRASS, DISPLAY_COLUMNS);
    line_put(top + GROUND);
}
