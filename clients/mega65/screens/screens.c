#include "clients/mega65/screens/screens.h"

#include "clients/mega65/line.h"
#include "clients/mega65/machine/clock.h"
#include "clients/mega65/machine/pictures.h"
#include "clients/mega65/screens/connection_screen.h"
#include "clients/mega65/screens/dungeon_screen.h"
#include "clients/mega65/screens/known_map.h"
#include "clients/mega65/screens/link_row.h"
#include "clients/mega65/screens/page_screen.h"
#include "clients/mega65/screens/status_panel.h"
#include "clients/mega65/screens/title_screen.h"
#include "clients/mega65/session.h"
#include "clients/mega65/settings.h"
#include "clients/mega65/view.h"
#include <string.h>

/* The title gives way after so many beats: to the server's screen, or else to the form. */
enum { BEAT = MILLISECONDS(500), SHORTEST_TITLE = 6, LONGEST_TITLE = 24 };

enum screen { SCREEN_OWN, SCREEN_CLASSIC, SCREEN_DUNGEON, SCREEN_PAGE };

bool screens_show_title;

static uint8_t drawn; /* enum screen */
static uint8_t beats, cursor_row;
static uint16_t next_beat;
static bool had_menu;

static void draw_classic_rows(void)
{
    uint8_t row;

    view_cells.changed[cursor_row] = true;
    cursor_row = view_cells.row;
    view_cells.changed[cursor_row] = true;
    for (row = 0; row != CELLS_ROWS; ++row) {
        if (!view_cells.changed[row])
            continue;
        line_add_cells(view_cells.glyphs[row], view_cells.styles[row], CELLS_COLUMNS);
        line_column = view_cells.column;
        /* No cursor is drawn on the hero. */
        if (row == cursor_row && view_cells.styles[row][line_column] != CELLS_ROLE_HERO)
            line_add_cursor();
        line_column = CELLS_COLUMNS;
        line_put(row);
    }
}

/* A chart, such as of detected food, must be seen whole, and so is not drawn in tiles. */
static uint8_t choose_screen(void)
{
    if (!display_has_pictures || !view.has_data || view.layout.shows == SHOWS_CHART)
        return SCREEN_CLASSIC;
    if (view.layout.shows == SHOWS_DUNGEON)
        return view.layout.rows == MAP_END - MAP_TOP && view.status.depth != 0 ? SCREEN_DUNGEON : SCREEN_CLASSIC;
    return SCREEN_PAGE;
}

static void draw_view(void)
{
    uint8_t screen = choose_screen();

    if (screen != drawn || (had_menu && !view.layout.has_menu))
        memset(view_cells.changed, true, sizeof view_cells.changed);
    if (screen == SCREEN_CLASSIC || view.layout.shows == SHOWS_PAGE)
        known_map_forget();
    if (screen == SCREEN_DUNGEON && (screen != drawn || had_menu))
        status_panel_prepare();
    if (screen == SCREEN_CLASSIC)
        draw_classic_rows();
    else if (screen == SCREEN_DUNGEON)
        dungeon_screen_draw();
    else
        page_screen_draw();
    memset(view_cells.changed, false, sizeof view_cells.changed);
    drawn = screen;
    had_menu = view.layout.has_menu;
}

void screens_draw_frame(void)
{
    if (screens_show_title)
        return;
    draw_view();
    /* A long menu's frame reaches the bottom row. */
    if (had_menu)
        link_row_draw();
    display_show();
}

void screens_draw(void)
{
    if (display_allows_pictures && display_has_pictures == choices.is_classic) {
        display_use_pictures(!choices.is_classic);
        drawn = SCREEN_OWN;
    }
    if (screens_show_title) {
        title_screen_draw(beats / 2);
    } else if (!session_has_screen) {
        connection_screen_draw();
        drawn = SCREEN_OWN;
    } else if (drawn == SCREEN_OWN) {
        draw_view();
    }
    link_row_draw();
    display_show();
}

void screens_start(void)
{
    display_start();
    if (display_allows_pictures)
        pictures_start();
    known_map_forget();
    screens_show_title = true;
    next_beat = clock_now + BEAT;
}

void screens_poll(void)
{
    if (!CLOCK_REACHED(next_beat))
        return;
    next_beat = clock_now + BEAT;
    ++beats;
    display_set_color(COLOR_BLINKING, beats & 1 ? 0x0cf : 0xfff);
    if (!screens_show_title)
        return;
    if (beats >= (session_has_screen || session_fault != FAULT_NONE ? SHORTEST_TITLE : LONGEST_TITLE))
        screens_show_title = false;
    screens_draw();
}
