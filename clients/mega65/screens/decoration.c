#include "clients/mega65/screens/decoration.h"

#include "clients/mega65/line.h"
#include "clients/mega65/machine/pictures.h"

enum { LOGO_LEFT = 6, LOGO_LETTERS = 5, LOGO_LETTER_BRICKS = 7 };

static uint8_t tiles[DISPLAY_COLUMNS / TILE_COLUMNS];

void decoration_clear(void)
{
    uint8_t row;

    for (row = 0; row != CELLS_ROWS; ++row)
        line_show(row);
}

void decoration_draw_logo(uint8_t row)
{
    /* R, O, G, U and E, with a bit for each brick. */
    static const uint8_t bricks[DECORATION_LOGO_ROWS][LOGO_LETTERS] = {
        {0xf8, 0x78, 0x78, 0xcc, 0xfc}, {0xcc, 0xcc, 0xcc, 0xcc, 0xc0}, {0xcc, 0xcc, 0xc0, 0xcc, 0xc0},
        {0xf8, 0xcc, 0xdc, 0xcc, 0xf8}, {0xd8, 0xcc, 0xcc, 0xcc, 0xc0}, {0xcc, 0xcc, 0xcc, 0xcc, 0xc0},
        {0xcc, 0x78, 0x7c, 0x78, 0xfc}};
    static const uint8_t styles[DECORATION_LOGO_ROWS] = {
        STYLE_BRIGHT, CELLS_ROLE_AMULET, CELLS_ROLE_GOLD, STYLE_HEADING, CELLS_ROLE_DOOR, STYLE_BAD, CELLS_ROLE_WALL};
    uint8_t y, letter, x, bits;

    for (y = 0; y != DECORATION_LOGO_ROWS; ++y) {
        line_tab(LOGO_LEFT);
        line_style = styles[y];
        for (letter = 0; letter != LOGO_LETTERS; ++letter) {
            for (bits = bricks[y][letter], x = 0; x != LOGO_LETTER_BRICKS; bits <<= 1, ++x) {
                line_add_glyph(bits & 0x80 ? SYMBOL_BRICK : ' ');
                line_add_glyph(bits & 0x80 ? SYMBOL_BRICK + 1 : ' ');
            }
        }
        line_show(row + y);
    }
}

static void draw_tiles(uint8_t row, uint8_t column, uint8_t count)
{
    if (display_has_pictures)
        pictures_put_tiles(row, column, tiles, count);
}

void decoration_draw_tiles(uint8_t row, uint8_t column, const char *glyphs)
{
    uint8_t i;

    for (i = 0; glyphs[i] != '\0'; ++i)
        tiles[i] = glyphs[i] == ' ' ? TILE_BLANK : tile_first[glyphs[i] - ' '];
    draw_tiles(row, column, i);
}

void decoration_draw_large(uint8_t row, uint8_t column, const char *letters)
{
    uint8_t i;

    for (i = 0; letters[i] != '\0'; ++i)
        tiles[i] = TILE_OF_LETTER(letters[i]);
    draw_tiles(row, column, i);
}

void decoration_draw_box(uint8_t row, uint8_t column, uint8_t rows, uint8_t columns)
{
    uint8_t y, corners;

    for (y = 0; y != rows + 2; ++y) {
        corners = y == 0 ? SYMBOL_TOP_CORNERS : y > rows ? SYMBOL_BOTTOM_CORNERS : 0;
        line_start_at(column);
        line_style = STYLE_FRAME;
        line_add_glyph(corners ? corners : SYMBOL_DOWN);
        if (corners) {
            line_repeat(SYMBOL_ACROSS, columns);
        } else {
            line_put(row + y);
            line_start_at(column + 1 + columns);
            line_style = STYLE_FRAME;
        }
        line_add_glyph(corners ? corners + 1 : SYMBOL_DOWN);
        line_put(row + y);
    }
}
