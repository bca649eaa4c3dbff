#include "clients/mega65/screens/page_screen.h"

#include "clients/mega65/line.h"
#include "clients/mega65/machine/pictures.h"
#include "clients/mega65/screens/decoration.h"
#include "clients/mega65/screens/notice.h"
#include "clients/mega65/screens/page_text.h"
#include "clients/mega65/screens/tombstone.h"
#include "clients/mega65/view.h"
#include <string.h>

/* Between the side walls. Text is centred as if it were no narrower than NARROWEST, so that typing does not move it. */
enum {
    ROOM_LEFT = TILE_COLUMNS + 1,
    ROOM_WIDTH = DISPLAY_COLUMNS - 2 * ROOM_LEFT,
    NARROWEST = 48,
    ICON_WIDTH = TILE_COLUMNS + 1
};
enum { KEY_LENGTH = sizeof "k7mq-2xfd-9wha" - 1, KEY_WIDTH = 66 };

static const char key_label[] = "Play key: ", tombstone_top[] = "         .---";

/* The rows of the server's screen that are drawn as text, and where they go. */
static uint8_t first_row, left, width;
static bool is_wide, has_icons;
static uint8_t notice_row; /* The room ends here. */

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
    return is_play_key(y) || (has_icons && page_text_is_item(y)) ? TILE_ROWS : 1;
}

static void draw_play_key(uint8_t y, uint8_t row)
{
    static char key[KEY_LENGTH + 1];

    memcpy(key, view_cells.glyphs[y] + sizeof key_label - 1, KEY_LENGTH);
    line_start_at(left);
    line_style = STYLE_HEADING;
    line_add(key_label);
    line_put(row + 1);
    decoration_draw_large(row, left + sizeof key_label - 1, key);
}

static void draw_text(uint8_t y, uint8_t row)
{
    line_start_at(left);
    line_is_wide = is_wide;
    page_text_add(y, left + width);
    line_put(row);
}

static void draw_item(uint8_t y, uint8_t row)
{
    static char glyph[2];

    draw_text(y, row + 1);
    glyph[0] = page_text_item_glyph;
    decoration_draw_tiles(row, left - ICON_WIDTH, glyph);
}

/* In a gap in the top wall. */
static void draw_title(uint8_t y)
{
    uint8_t length = page_text_ends[y], edge = (DISPLAY_COLUMNS / 2 - 1 - length) / TILE_COLUMNS * TILE_COLUMNS;

    line_start_at(edge);
    line_tab(DISPLAY_COLUMNS / 2 - length);
    line_is_wide = true;
    page_text_add(y, 0);
    line_tab(DISPLAY_COLUMNS - edge);
    line_put(0);
    line_start_at(edge);
    line_style = STYLE_FRAME;
    line_repeat(SYMBOL_ACROSS, DISPLAY_COLUMNS - 2 * edge);
    line_put(1);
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

    for (y = first_row; y < page_text_end_row && row != CELLS_ROWS; ++y) {
        height = height_of(y);
        if (row + height > CELLS_ROWS)
            height = 1;
        if (height == 1)
            draw_text(y, row);
        else if (is_play_key(y))
            draw_play_key(y, row);
        else if (height != 0)
            draw_item(y, row);
        if (view.entries.kinds[y] == ROW_CHOICE && row < first_choice)
            first_choice = row;
        else if (page_text_ends[y] >= PAGE_TEXT_ASIDE && row > first_choice && row < end)
            end = row;
        row += height;
    }
    draw_aside(first_choice, end);
}

static uint8_t count_rows(void)
{
    uint8_t y, rows = 0;

    for (y = first_row; y < page_text_end_row; ++y)
        rows += height_of(y);
    return rows;
}

/* Chooses the size of the letters and their columns, and whether items have room for their tiles. */
static void fit(void)
{
    uint8_t y, widest = page_text_left, narrowest = NARROWEST;

    for (y = first_row; y < page_text_end_row; ++y) {
        if (page_text_ends[y] > widest)
            widest = page_text_ends[y];
        if (is_play_key(y))
            narrowest = KEY_WIDTH;
    }
    width = widest - page_text_left;
    has_icons = true; /* For the count. */
    has_icons = page_text_is_item(0) && count_rows() <= notice_row && width <= ROOM_WIDTH - 2 * ICON_WIDTH;
    is_wide = width <= ROOM_WIDTH / 2 && page_text_aside_end == 0 && !has_icons;
    if (is_wide)
        width = ROOM_WIDTH;
    else if (width < narrowest)
        width = narrowest;
    left = (DISPLAY_COLUMNS - width) / 2;
    if (page_text_aside_end != 0) {
        left = 2;
        width = PAGE_TEXT_ASIDE - 3;
    }
}

/* As much of a room as the text leaves space for. A title goes in its top wall. */
static void draw_in_room(bool is_lobby)
{
    uint8_t title = first_row, rows = count_rows(), top = 0, end = notice_row, row;
    bool has_title = view_cells.styles[title][0] == STYLE_HEADING && view.entries.kinds[title] != ROW_ART &&
                     page_text_ends[title] <= ROOM_WIDTH / 2 && !is_play_key(title) && rows < CELLS_ROWS;

    if (has_title) {
        ++first_row;
        rows = count_rows();
    }
    for (row = 0; row != CELLS_ROWS && left >= ROOM_LEFT; row += TILE_ROWS) {
        decoration_draw_tiles(row, 0, "|");
        decoration_draw_tiles(row, DISPLAY_COLUMNS - TILE_COLUMNS, "|");
    }
    if (rows <= notice_row - TILE_ROWS) {
        decoration_draw_tiles(0, 0, has_title ? "--------------------" : "----+----------+----");
        top = TILE_ROWS;
    }
    if (rows <= notice_row - 2 * TILE_ROWS) {
        end -= TILE_ROWS;
        decoration_draw_tiles(end, 0, is_lobby ? "%.@..*.K.!.H.?.T.,.D" : "--------------------");
    }
    if (has_title)
        draw_title(title);
    draw_rows(rows < end - top ? (top + end - rows) / 2 : top, end);
}

static void draw_under_tombstone(void)
{
    uint8_t rows = TOMBSTONE_ROWS + count_rows(), top = rows < CELLS_ROWS ? CELLS_ROWS - rows : 0;

    top -= top / 3;
    tombstone_draw(top);
    draw_rows(top + TOMBSTONE_ROWS, CELLS_ROWS);
}

/* Any other page has the notice in its text. A long list leaves it only the rows that are spare. */
static void place_notice(void)
{
    notice_row = CELLS_ROWS;
    if (page_text_is_over_map)
        notice_row -= notice_count_rows();
    if (notice_row < page_text_end_row)
        notice_row = page_text_end_row;
}

/* The two pictures that the server makes of characters are known by their first rows, and replaced. */
void page_screen_draw(void)
{
    bool has_art = view.layout.shows == SHOWS_PAGE && view.entries.kinds[0] == ROW_ART;
    bool has_banner = has_art && view_cells.glyphs[0][0] == '-';
    bool has_tombstone = has_art && memcmp(view_cells.glyphs[0], tombstone_top, sizeof tombstone_top - 1) == 0;

    page_text_measure();
    for (first_row = 0; first_row != CELLS_ROWS - 1; ++first_row) {
        if (page_text_ends[first_row] != 0 &&
            !((has_banner || has_tombstone) && view.entries.kinds[first_row] == ROW_ART))
            break;
    }
    place_notice();
    fit();
    decoration_clear();
    if (has_tombstone)
        draw_under_tombstone();
    else
        draw_in_room(has_banner);
    notice_draw(notice_row, CELLS_ROWS);
}
