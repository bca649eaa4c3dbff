#include "clients/mega65/screens/window.h"

#include "clients/mega65/line.h"
#include "clients/mega65/machine/pictures.h"
#include "clients/mega65/screens/known_map.h"
#include "clients/mega65/view.h"
#include <string.h>

/* In tiles. The margins are what stays in sight on each side of the hero. */
enum { WIDTH = DISPLAY_COLUMNS / TILE_COLUMNS, ACROSS_MARGIN = 8, DOWN_MARGIN = 4 };

/* A mark takes two columns of one row. Its places are numbered clockwise round the edge, from the top left. */
enum {
    MARK_COLUMNS = 2,
    PLACES_ACROSS = DISPLAY_COLUMNS / MARK_COLUMNS,
    MOST_PLACES = 2 * (PLACES_ACROSS + DISPLAY_ROWS)
};

static uint8_t top, left, height, screen_top;
static uint8_t clear_left, clear_end; /* The dungeon's columns that nothing covers. */
static uint8_t half_way;              /* The place at the bottom right. */
static bool is_marked[MOST_PLACES];

/* Moves no further than it must, but puts a hero who was out of sight in the middle. */
static uint8_t follow(uint8_t start, uint8_t size, uint8_t margin, uint8_t hero, uint8_t end)
{
    uint8_t before = hero - start; /* How much is shown before the hero. It wraps if the hero is before that. */

    if (before >= size || 2 * margin >= size)
        before = size / 2;
    else if (before < margin)
        before = margin;
    else if (before >= size - margin)
        before = size - margin - 1;
    if (hero < before)
        return 0;
    return hero - before > end - size ? end - size : hero - before;
}

/* 0 before the window, 1 within it, and 2 after it. */
static uint8_t side_of(uint8_t at, uint8_t start, uint8_t end)
{
    return at < start ? 0 : at < end ? 1 : 2;
}

static void draw_mark(uint8_t place, uint8_t arrow, uint8_t letter)
{
    uint8_t row = 0, column;
    bool is_far_half;

    /* If its place is taken, the next free one. */
    for (column = 0; column != MOST_PLACES && is_marked[place]; ++column)
        place = place + 1 == 2 * half_way ? 0 : place + 1;
    is_marked[place] = true;
    is_far_half = place >= half_way;
    column = is_far_half ? place - half_way : place;
    if (column >= PLACES_ACROSS) {
        row = column - (PLACES_ACROSS - 1);
        column = PLACES_ACROSS - 1;
    }
    if (is_far_half) {
        row = height * TILE_ROWS - 1 - row;
        column = PLACES_ACROSS - 1 - column;
    }
    line_start_at(column * MARK_COLUMNS);
    line_style = STYLE_BAD | CELLS_STANDOUT;
    line_add_glyph(arrow);
    line_add_glyph(letter);
    line_put(screen_top + row);
}

static void mark_if_outside(uint8_t y, uint8_t x, uint8_t letter)
{
    uint8_t down = side_of(y, top, top + height), across = side_of(x, clear_left, clear_end), place;

    if (down != 1) {
        place = across == 0 ? 0 : across == 2 ? PLACES_ACROSS - 1 : (x - left) * (TILE_COLUMNS / MARK_COLUMNS);
        if (down == 2)
            place = half_way + PLACES_ACROSS - 1 - place;
    } else if (across != 1) {
        place = PLACES_ACROSS - 1 + (y - top) * TILE_ROWS;
        if (across == 0)
            place = y == top ? 0 : 2 * half_way - (y - top) * TILE_ROWS;
    } else {
        return;
    }
    draw_mark(place, SYMBOL_ARROWS + 3 * down + across, letter);
}

void window_mark_monsters(uint8_t first_column, uint8_t end_column)
{
    uint8_t y, x, tile;

    clear_left = left + (first_column + TILE_COLUMNS - 1) / TILE_COLUMNS;
    clear_end = left + end_column / TILE_COLUMNS;
    half_way = PLACES_ACROSS - 1 + height * TILE_ROWS - 1;
    memset(is_marked, false, sizeof is_marked);
    for (y = MAP_TOP; y != MAP_END; ++y) {
        if (!known_map_has_monster[y])
            continue;
        known_map_read(y);
        for (x = 0; x != CELLS_COLUMNS; ++x) {
            tile = known_map_tiles[x];
            if (tile >= TILE_BLANK)
                continue;
            tile &= TILE_STANDOUT - 1;
            if (tile_roles[tile] == CELLS_ROLE_MONSTER)
                mark_if_outside(y, x, tile_glyphs[tile]);
        }
    }
}

uint8_t window_draw(uint8_t first_row, uint8_t rows)
{
    uint8_t y;

    screen_top = first_row;
    height = rows;
    top = MAP_TOP + follow(top - MAP_TOP, height, DOWN_MARGIN, view.hero.row - MAP_TOP, MAP_END - MAP_TOP);
    left = follow(left, WIDTH, ACROSS_MARGIN, view.hero.column, CELLS_COLUMNS);
    for (y = 0; y != height; ++y) {
        known_map_read(top + y);
        pictures_put_tiles(screen_top + y * TILE_ROWS, 0, known_map_tiles + left, WIDTH);
    }
    return (view.hero.column - left) * TILE_COLUMNS;
}
