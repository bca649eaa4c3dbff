#include "clients/mega65/screens/known_map.h"

#include "clients/mega65/line.h"
#include "clients/mega65/machine/dma.h"
#include "clients/mega65/machine/pictures.h"
#include "clients/mega65/view.h"
#include <string.h>

/* On the minimap a cell is 2 pixels of one line, and a column of characters is a strip of 4 cells. */
enum { STRIP_CELLS = 4, STRIP_SIZE = MINIMAP_ROWS * CHARACTER_SIZE };

uint8_t known_map_tiles[CELLS_COLUMNS];
bool known_map_has_monster[CELLS_ROWS];

static bool is_used[CELLS_ROWS];

void known_map_forget(void)
{
    dma_fill(SCREEN_BANK, FAR_MAP, TILE_BLANK, CELLS_ROWS * CELLS_COLUMNS);
    dma_fill(SCREEN_BANK, FAR_MINIMAP, COLOR_MINIMAP, MINIMAP_COLUMNS * STRIP_SIZE);
    memset(known_map_has_monster, false, sizeof known_map_has_monster);
    memset(is_used, false, sizeof is_used);
}

void known_map_read(uint8_t row)
{
    dma_read(SCREEN_BANK, FAR_MAP + row * CELLS_COLUMNS, known_map_tiles, CELLS_COLUMNS);
}

static void draw_strip(uint8_t row, uint8_t column)
{
    static uint8_t pixels[2 * STRIP_CELLS];
    uint8_t i, color, x = column;

    for (i = 0; i != sizeof pixels; ++x) {
        color = known_map_tiles[x];
        if (color >= TILE_BLANK) {
            color = COLOR_MINIMAP;
        } else {
            color &= TILE_STANDOUT - 1;
            color = tile_roles[color];
        }
        if (color == CELLS_ROLE_FLOOR)
            color = COLOR_MINIMAP_FLOOR;
        else if (color == CELLS_ROLE_HERO)
            color = COLOR_BLINKING;
        pixels[i] = color;
        ++i;
        pixels[i] = color;
        ++i;
    }
    dma_write(SCREEN_BANK, FAR_MINIMAP + (column * (STRIP_SIZE / STRIP_CELLS / sizeof pixels) + row) * sizeof pixels,
              pixels, sizeof pixels);
}

/* Every cell of a changed row passes through here, so it works on plain arrays, which cc65 indexes fastest. */
static void update_row(uint8_t row)
{
    static uint8_t glyphs[CELLS_COLUMNS], styles[CELLS_COLUMNS];
    /* A menu may also blank its rows, and the one after them. */
    bool is_under_menu = view.layout.has_menu && row >= view.entries.top && row <= view.entries.bottom;
    bool has_changed = false, has_monster = is_under_menu && known_map_has_monster[row];
    uint8_t x = 0, glyph = 0, style = 0, role, tile = TILE_BLANK;

    dma_read(0, (uintptr_t)view_cells.styles[row], styles, CELLS_COLUMNS);
    if (!is_used[row] && styles[0] == CELLS_ROLE_TEXT && memcmp(styles, styles + 1, CELLS_COLUMNS - 1) == 0)
        return;
    is_used[row] = true;
    dma_read(0, (uintptr_t)view_cells.glyphs[row], glyphs, CELLS_COLUMNS);
    known_map_read(row);
    do {
        if (glyphs[x] != glyph || styles[x] != style) {
            glyph = glyphs[x];
            style = styles[x];
            role = style & CELLS_ROLE_MASK;
            tile =
                role == CELLS_ROLE_TEXT || role == CELLS_ROLE_HEADING ? TILE_BLANK : pictures_find_tile(glyph, style);
            if (role == CELLS_ROLE_MONSTER)
                has_monster = true;
        }
        if (known_map_tiles[x] != tile && (tile != TILE_BLANK || !is_under_menu)) {
            known_map_tiles[x] = tile;
            has_changed = true;
        }
        ++x;
        if (has_changed && !(x & (STRIP_CELLS - 1))) {
            draw_strip(row, x - STRIP_CELLS);
            has_changed = false;
        }
    } while (x != CELLS_COLUMNS);
    known_map_has_monster[row] = has_monster;
    dma_write(SCREEN_BANK, FAR_MAP + row * CELLS_COLUMNS, known_map_tiles, CELLS_COLUMNS);
}

void known_map_update(void)
{
    static uint8_t depth;
    uint8_t row;

    /* It is far quicker to wipe the last level than to follow its going. */
    if (depth != (uint8_t)view.status.depth) {
        depth = view.status.depth;
        known_map_forget();
        memset(view_cells.changed, true, sizeof view_cells.changed);
    }
    for (row = MAP_TOP; row != MAP_END; ++row) {
        if (view_cells.changed[row])
            update_row(row);
    }
}

void known_map_add_minimap(uint8_t row)
{
    uint16_t character = (uint16_t)CHARACTER_AT(SCREEN_BANK, FAR_MINIMAP) + row;
    uint8_t strip;

    for (strip = 0; strip != MINIMAP_COLUMNS; ++strip) {
        line_add_character(character, 0);
        character += MINIMAP_ROWS;
    }
}
