#include "server/present/window.h"

#include "protocol/text.h"
#include "protocol/view/glyph.h"
#include <stdio.h>
#include <string.h>

enum { MAP_ROWS = MAP_BOTTOM - MAP_TOP + 1 };

/* Blank where a long message covers the map. */
static struct cell map_cell(const struct view *view, int y, int x)
{
    struct cell cell = screen_get(&view->screen, (struct point){y, x});

    return y < MAP_TOP || y > MAP_BOTTOM || (cell.style & STYLE_ROLE) == ROLE_TEXT ? BLANK_CELL : cell;
}

/* Returns the rows that it takes. If it must be cut short, hit points and hunger come first. */
static int draw_status(const struct status *status, struct point extent, struct screen *screen)
{
    const char *hunger = status_hunger_name(status);
    int width = extent.x - 1, most_rows = extent.y / 4, rows;
    char text[STATUS_TEXT_SIZE], health[STATUS_TEXT_SIZE], rest[STATUS_TEXT_SIZE];

    snprintf(health, sizeof health, "Hp:%d(%d)", status->hit_points, status->max_hit_points);
    snprintf(rest, sizeof rest, "Str:%d(%d) Arm:%d Exp:%d/%d", status->strength, status->max_strength, status->armor,
             status->level, status->experience);
    snprintf(text, sizeof text, "Level:%d Gold:%d %s %s %s", status->depth, status->gold, health, rest, hunger);
    if (text_count_lines(text, width) > most_rows)
        snprintf(text, sizeof text, "%s%s%s Level:%d Gold:%d %s", health, hunger[0] ? " " : "", hunger, status->depth,
                 status->gold, rest);
    rows = MIN(text_count_lines(text, width), most_rows);
    if (status->depth > 0)
        screen_print_folded(screen, extent.y - rows, width, ROLE_TEXT, text);
    return rows;
}

/* Along one axis: where a window of `size` starts, within `low` to `high`, to keep `hero` away from its edges. */
static int follow(int start, int size, int hero, int low, int high)
{
    int margin = size / 5;

    if (hero < start + margin || hero >= start + size - margin)
        start = hero - size / 2;
    return CLAMP(start, low, MAX(high + 1 - size, low));
}

struct area window_draw(const struct view *view, struct point extent, struct point *corner, struct screen *screen)
{
    char top_line[VIEW_TOP_LINE_SIZE];
    int rows, top;

    screen_clear(screen);
    rows = extent.y - 1 - draw_status(&view->status, extent, screen);
    corner->y = (int8_t)follow(corner->y, rows, view->hero.y, MAP_TOP, MAP_BOTTOM);
    corner->x = (int8_t)follow(corner->x, extent.x, view->hero.x, 0, SCREEN_COLUMNS - 1);
    view_top_line(view, top_line);
    /* The map shifts down while a long message would cover the hero, or the row above. */
    top = MIN(corner->y, view->hero.y - MIN(text_count_lines(top_line, extent.x), rows - 1));
    for (int y = 0; y < rows; y++)
        for (int x = 0; x < extent.x; x++)
            screen->cells[y + 1][x] = map_cell(view, top + y, corner->x + x);
    screen_print_folded(screen, 0, extent.x, ROLE_TEXT, top_line);
    if (view->wait == WAIT_COMMAND || view->wait == WAIT_NOTHING)
        screen->cursor = (struct point){view->hero.y - top + 1, MAX(view->hero.x - corner->x, 0)};
    return (struct area){(int8_t)top, corner->x, (int8_t)rows, extent.x};
}

/* Of the cells that shrink into one, the most important is shown. */
static int importance(struct cell cell)
{
    static const char rising[] = " .-|#+";
    enum { ITEM = sizeof rising, MONSTER, STAIRS, HERO };
    const char *ground = strchr(rising, cell.glyph);

    if (ground)
        return (int)(ground - rising);
    if (cell.glyph == GLYPH_HERO || cell.glyph == GLYPH_STAIRS)
        return cell.glyph == GLYPH_HERO ? HERO : STAIRS;
    return glyph_is_monster(cell.glyph) ? MONSTER : ITEM;
}

void window_draw_minimap(const struct view *view, struct point extent, struct screen *screen)
{
    char caption[VIEW_TOP_LINE_SIZE] = "Minimap (any key)";
    int top, rows;

    if (view->layout == LAYOUT_CHART)
        view_top_line(view, caption);
    screen_clear(screen);
    top = screen_print_folded(screen, 0, extent.x, ROLE_TEXT, caption);
    top = MIN(top, extent.y / 2);
    rows = MIN(extent.y - top, MAP_ROWS);
    for (int y = 0; y < MAP_ROWS; y++)
        for (int x = 0; x < SCREEN_COLUMNS; x++) {
            struct cell cell = map_cell(view, MAP_TOP + y, x);
            struct cell *shrunk = &screen->cells[top + y * rows / MAP_ROWS][x * extent.x / SCREEN_COLUMNS];

            if (point_equal((struct point){MAP_TOP + y, x}, view->hero))
                cell = (struct cell){GLYPH_HERO, ROLE_HERO};
            if (importance(cell) > importance(*shrunk))
                *shrunk = cell;
        }
}
