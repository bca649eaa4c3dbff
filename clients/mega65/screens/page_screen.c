#include "clients/mega65/screens/page_screen.h"

#include "clients/mega65/line.h"
#include "clients/mega65/machine/pictures.h"
#include "clients/mega65/screens/decoration.h"
#include "clients/mega65/screens/page_text.h"
#include "clients/mega65/screens/tombstone.h"
#include "clients/mega65/view.h"
#include <string.h>

/* Between the side walls. Text is centred as if it were no narrower than NARROWEST, so that typing does not move it. */
enum { ROOM_LEFT = TILE_COLUMNS + 1, ROOM_WIDTH = DISPLAY_COLUMNS - 2 * ROOM_LEFT, NARROWEST = 48 };
enum { KEY_LENGTH = sizeof "k7mq-2xfd-9wha" - 1, KEY_LABEL_LEFT = 7, KEY_LEFT = 17 };

static const char key_label[] = "Play key: ";

/* The rows of the server's screen that are drawn as text, and where they go. */
static uint8_t first_row, left, width;
static bool is_wide;

static bool is_play_key(uint8_t y)
{
    return view.entries.kinds[y] == ROW_HEADING && page_text_ends[y] == sizeof key_label - 1 + KEY_LENGTH &&
           memcmp(view_cells.glyphs[y], key_label, sizeof key_label - 1) == 0;
}

/* A run of empty rows becomes one. */
static uint8_t height_of(uint8_t y)
{
    if (page_text_ends[y] == 0)
        return y != first_row && page_text_ends[y - 1] != 0;
    return is_play_key(y) ? TILE_ROWS : 1;
}

static void draw_play_key(uint8_t y, uint8_t row)
{
    static char key[KEY_LENGTH + 1];

    memcpy(key, view_cells.glyphs[y] + sizeof key_label - 1, KEY_LENGTH);
    line_start_at(KEY_LABEL_LEFT);
    line_style = STYLE_HEADING;
    line_add(key_label);
    line_put(row + 1);
    decoration_draw_large(row, KEY_LEFT, key);
}

static void draw_text(uint8_t y, uint8_t row)
{
    uint8_t length = page_text_ends[y] ? page_text_ends[y] - page_text_left : 0;

    if (y == first_row && view.entries.kinds[y] == ROW_HEADING && length <= ROOM_WIDTH / 2) {
        line_start_at(DISPLAY_COLUMNS / 2 - length);
        line_is_wide = true;
    } else {
        line_start_at(left);
        line_is_wide = is_wide;
    }
    page_text_add(y, left + width);
    line_put(row);
}

/* It goes beside the choices, and is cut where they end. */
static void draw_aside(uint8_t row, uint8_t end)
{
    uint8_t y;

    for (y = page_text_aside_top; y != page_text_aside_end && row < end; ++y, ++row) {
        if (row + 1 == end && view_cells.styles[y][PAGE_TEXT_ASIDE] == STYLE_HEADING)
            return;
        line_start_at(PAGE_TEXT_ASIDE + 1);
        page_text_add_aside(y);
        line_put(row);
    }
}

static void draw_rows(uint8_t row, uint8_t end)
{
    uint8_t y, height, first_choice = end;

    for (y = first_row; y != page_text_end_row && row != CELLS_ROWS; ++y) {
        height = height_of(y);
        if (height == TILE_ROWS && row + 1 != CELLS_ROWS)
            draw_play_key(y, row);
        else if (height != 0)
            draw_text(y, row);
        if (view.entries.kinds[y] == ROW_CHOICE && row < first_choice)
            first_choice = row;
        else if (page_text_ends[y] >= PAGE_TEXT_ASIDE && row > first_choice && row < end)
            end = row;
        row += row + height > CELLS_ROWS ? 1 : height;
    }
    draw_aside(first_choice, end);
}

/* Chooses the size of the letters and their columns. Returns the rows that they need. */
static uint8_t fit(void)
{
    uint8_t y, rows = 0, widest = page_text_left;

    for (y = first_row; y < page_text_end_row; ++y) {
        rows += height_of(y);
        if (page_text_ends[y] > widest)
            widest = page_text_ends[y];
    }
    width = widest - page_text_left;
    is_wide = width <= ROOM_WIDTH / 2 && page_text_aside_end == 0;
    if (is_wide)
        width = ROOM_WIDTH;
    else if (width < NARROWEST)
        width = NARROWEST;
    left = (DISPLAY_COLUMNS - width) / 2;
    if (page_text_aside_end != 0) {
        left = 1;
        width = PAGE_TEXT_ASIDE - 3;
    }
    return rows;
}

/* As much of a room as there is space for. Returns the rows that it takes at the top, and at the bottom. */
static uint8_t draw_room(uint8_t spare_rows, bool is_lobby)
{
    uint8_t row;

    if (spare_rows < 2 * TILE_ROWS)
        return 0;
    for (row = 0; row != CELLS_ROWS && left >= ROOM_LEFT; row += TILE_ROWS) {
        decoration_draw_tiles(row, 0, "|");
        decoration_draw_tiles(row, DISPLAY_COLUMNS - TILE_COLUMNS, "|");
    }
    decoration_draw_tiles(0, 0, "----+----------+----");
    decoration_draw_tiles(CELLS_ROWS - TILE_ROWS, 0, is_lobby ? "%.@..*.K.!.H.?.T.,.D" : "--------------------");
    return TILE_ROWS;
}

void page_screen_draw(void)
{
    bool has_art = view.layout.shows == SHOWS_PAGE && view.entries.kinds[0] == ROW_ART;
    bool has_banner = has_art && view_cells.glyphs[0][0] == '-';
    bool has_tombstone = has_art && memcmp(view_cells.glyphs[0], "         .---", 13) == 0;
    uint8_t rows, spare_rows;

    page_text_measure();
    first_row = 0;
    while ((has_banner || has_tombstone) && first_row < page_text_end_row && view.entries.kinds[first_row] == ROW_ART)
        ++first_row;
    rows = fit() + (has_tombstone ? TOMBSTONE_ROWS : 0);
    spare_rows = rows < CELLS_ROWS ? CELLS_ROWS - rows : 0;
    decoration_clear();
    if (has_tombstone) {
        tombstone_draw(spare_rows / 2);
        draw_rows(spare_rows / 2 + TOMBSTONE_ROWS, CELLS_ROWS);
    } else {
        draw_rows(spare_rows / 2, CELLS_ROWS - draw_room(spare_rows, has_banner));
    }
}
