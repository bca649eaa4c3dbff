#include "clients/mega65/screens/dungeon_screen.h"

#include "clients/mega65/line.h"
#include "clients/mega65/machine/pictures.h"
#include "clients/mega65/screens/decoration.h"
#include "clients/mega65/screens/known_map.h"
#include "clients/mega65/screens/notice.h"
#include "clients/mega65/screens/status_panel.h"
#include "clients/mega65/screens/window.h"
#include "clients/mega65/view.h"
#include <string.h>

enum { WIDEST_MENU = DISPLAY_COLUMNS - 2 };

static const char more[] = "--More--";

/* The server puts the number of watchers at the top right, and in no record. */
static void add_watchers(void)
{
    uint8_t x = LINE_TEXT_WIDTH;

    while (x > line_column && view_cells.styles[0][x - 1] == CELLS_ROLE_HEADING && !view.layout.has_menu)
        --x;
    if (x == LINE_TEXT_WIDTH)
        return;
    line_tab(x);
    line_add_cells(view_cells.glyphs[0] + x, view_cells.styles[0] + x, LINE_TEXT_WIDTH - x);
}

/* Returns the row after it. */
static uint8_t draw_message(void)
{
    static char text[sizeof view.message + sizeof view.typed];
    const char *rest = text;
    uint8_t length = strlen(view.message), row = 0;

    memcpy(text, view.message, length);
    text[length] = view_cells.prompt != 0 ? ' ' : '\0';
    memcpy(text + length + 1, view.typed, sizeof view.typed);
    for (;;) {
        line_style = STYLE_BRIGHT;
        rest = line_add_words(rest);
        if (*rest == '\0' && (view_cells.wait != WAITS_FOR_MORE || line_column <= DISPLAY_COLUMNS - sizeof more))
            break;
        line_show(row);
        ++row;
    }
    if (view_cells.wait == WAITS_FOR_MORE) {
        line_add_glyph(' ');
        line_style = STYLE_HEADING | CELLS_STANDOUT;
        line_add(more);
        line_style = STYLE_PLAIN;
    } else if (view_cells.prompt != 0) {
        line_add_cursor();
    }
    if (row == 0)
        add_watchers();
    line_show(row);
    return row + 1;
}

/*
 * The server's own drawing of it, in a frame, on the side where the hero is not. The margin is for marks, and gives way
 * to a menu as wide as the grid of letters.
 */
static void draw_menu(uint8_t hero_column)
{
    uint8_t y = view.entries.top, x = view.entries.left, rows = view.entries.bottom - y, width = view.entries.right - x;
    uint8_t margin = width <= WIDEST_MENU - 2, inside, left, row, i;
    bool is_on_left = hero_column > DISPLAY_COLUMNS / 2;

    if (rows > CELLS_ROWS - 2)
        rows = CELLS_ROWS - 2;
    if (width > WIDEST_MENU)
        width = WIDEST_MENU;
    inside = width + 2 * margin;
    left = is_on_left ? 0 : WIDEST_MENU - inside;
    row = rows < STATUS_PANEL_ROW - 2 ? (STATUS_PANEL_ROW - rows) / 2 : 1;
    decoration_draw_box(row, left, rows, inside);
    for (; rows != 0; --rows, ++y) {
        line_start_at(left + 1);
        line_repeat(' ', margin);
        for (i = 0; i != width; ++i) {
            line_style = view_cells.styles[y][x + i] & CELLS_STANDOUT ? STYLE_HEADING | CELLS_STANDOUT : STYLE_PLAIN;
            line_add_glyph(view_cells.glyphs[y][x + i]);
        }
        line_style = STYLE_PLAIN;
        line_repeat(' ', margin);
        ++row;
        line_put(row);
    }
    window_mark_monsters(is_on_left ? inside + 2 : 0, is_on_left ? DISPLAY_COLUMNS : left);
}

/* Text takes rows from the window, and never lies over it, so it hides no monster. */
void dungeon_screen_draw(void)
{
    uint8_t top = draw_message(), end = STATUS_PANEL_ROW - notice_count_rows(), hero_column;

    notice_draw(end, STATUS_PANEL_ROW);
    if ((end - top) % TILE_ROWS != 0)
        line_show(end - 1);
    known_map_update();
    hero_column = window_draw(top, (uint8_t)(end - top) / TILE_ROWS);
    status_panel_draw();
    if (view.layout.has_menu && view.entries.bottom != 0)
        draw_menu(hero_column);
    else
        window_mark_monsters(0, DISPLAY_COLUMNS);
}
