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

void known_map_forget(void)
{
    dma_fill(SCREEN_BANK, FAR_MAP, TILE_BLANK, CELLS_ROWS * CELLS_COLUMNS);
    dma_fill(SCREEN_BANK, FAR_MINIMAP, COLOR_MINIMAP, MINIMAP_COLUMNS * STRIP_SIZE);
    memset(known_map_has_monster, false, sizeof known_map_has_monster);
}

void known_map_read(uint8_t row)
{
    dma_read(SCREEN_BANK, FAR_MAP + row * CELLS_COLUMNS, known_map_tiles, CELLS_COLUMNS);
}

static void draw_strip(uint8_t row, uint8_t strip)
{
    static uint8_t pixels[2 * STRIP_CELLS];
    uint8_t i, color, x = strip * STRIP_CELLS;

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
    dma_write(SCREEN_BANK, FAR_MINIMAP + strip * STRIP_SIZE + row * sizeof pixels, pixels, sizeof pixels);
}

static void update_row(uint8_t row)
{
    register const uint8_t *glyphs = view_cells.glyphs[row];
    register const uint8_t *styles = view_cells.styles[row];
    /* A menu may also blank its rows, and the one after them. */
    bool is_under_menu = view.layout.has_menu && row >= view.entries.top && row <= view.entries.bottom;
    bool has_changed = false, has_monster = is_under_menu && known_map_has_monster[row];
    uint8_t x, role, tile;

    known_map_read(row);
    for (x = 0; x != CELLS_COLUMNS; ++glyphs, ++styles) {
        role = *styles & CELLS_ROLE_MASK;
        if (role == CELLS_ROLE_MONSTER)
            has_monster = true;
        if (role != CELLS_ROLE_TEXT && role != CELLS_ROLE_HEADING)
            tile = pictures_find_tile(*glyphs, *styles);
        else if (is_under_menu)
            tile = known_map_tiles[x];
        else
            tile = TILE_BLANK;
        if (known_map_tiles[x] != tile) {
            known_map_tiles[x] = tile;
            has_changed = true;
        }
        ++x;
        if (has_changed && x % STRIP_CELLS == 0) {
            draw_strip(row, x / STRIP_CELLS - 1);
            has_changed = false;
        }
    }
    known_map_has_monster[row] = has_monster;
    dma_write(SCREEN_BANK, FAR_MAP + row * CELLS_COLUMNS, known_map_tiles, CELLS_COLUMNS);
}

void known_map_update(void)
{
    uint8_t row;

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
