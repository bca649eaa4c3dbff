#include "server/present/window.h"

#include "protocol/text.h"
#include "protocol/view/glyph.h"
#include <stdio.h>
#include <string.h>

enum { MAP_ROWS = MAP_BOTTOM - MAP_TOP + 1 };

/* A long message borrows rows from the map, and is no part of it. */
static struct cell map_cell(const struct view *view, int y, int x)
{
    struct cell cell = screen_get(&view->screen, (struct point){y, x});

    return y > MAP_BOTTOM || (cell.style & STYLE_ROLE) == ROLE_TEXT ? BLANK_CELL : cell;
}

/* Returns the rows that it takes. */
static int draw_status(const struct status *status, struct point extent, struct screen *screen)
{
    char text[STATUS_TEXT_SIZE];
    int rows;

    snprintf(text, sizeof text, "Level:%d Gold:%d Hp:%d(%d) Str:%d(%d) Arm:%d Exp:%d/%d %s", status->depth,
             status->gold, status->hit_points, status->max_hit_points, status->strength, status->max_strength,
             status->armor, status->level, status->experience, status_hunger_name(status));
    rows = MIN(screen_print_folded(screen, 0, extent.x - 1, ROLE_TEXT, text), extent.y / 2);
    screen_clear(screen);
    if (status->depth > 0)
        screen_print_folded(screen, extent.y - rows, extent.x - 1, ROLE_TEXT, text);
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

void window_draw(const struct view *view, struct point extent, struct point *corner, struct screen *screen)
{
    int rows = extent.y - 1 - draw_status(&view->status, extent, screen);
    char top_line[VIEW_TOP_LINE_SIZE];

    corner->y = (int8_t)follow(corner->y, rows, view->hero.y, MAP_TOP, MAP_BOTTOM);
    corner->x = (int8_t)follow(corner->x, extent.x, view->hero.x, 0, SCREEN_COLUMNS - 1);
    for (int y = 0; y < rows; y++)
        for (int x = 0; x < extent.x; x++)
            screen->cells[y + 1][x] = map_cell(view, corner->y + y, corner->x + x);
    view_top_line(view, top_line);
    screen_print_folded(screen, 0, extent.x, ROLE_TEXT, top_line);
    if (view->wait == WAIT_COMMAND || view->wait == WAIT_NOTHING)
        screen->cursor = (struct point){MAX(view->hero.y - corner->y + 1, 0), MAX(view->hero.x - corner->x, 0)};
}

/* Of the cells that shrink into one, which is shown. */
static int importance(struct cell cell)
{
    static const char rising[] = " .-|#+";
    const char *ground = strchr(rising, cell.glyph);

    if (ground)
        return (int)(ground - rising);
    return (int)sizeof rising + (cell.glyph == GLYPH_HERO     ? 3
                                 : cell.glyph == GLYPH_STAIRS ? 2
                                                              : glyph_is_monster(cell.glyph));
}

void window_draw_minimap(const struct view *view, struct point extent, struct screen *screen)
{
    int rows = MIN(extent.y - 1, MAP_ROWS), columns = MIN(extent.x, SCREEN_COLUMNS);

    screen_clear(screen);
    screen_print(screen, 0, 0, ROLE_TEXT, view->layout == LAYOUT_CHART ? VIEW_PRESS_SPACE : "Minimap (any key)");
    for (int y = 0; y < MAP_ROWS; y++)
        for (int x = 0; x < SCREEN_COLUMNS; x++) {
            struct cell cell = map_cell(view, MAP_TOP + y, x);
            struct cell *shrunk = &screen->cells[1 + y * rows / MAP_ROWS][x * columns / SCREEN_COLUMNS];

            if (point_equal((struct point){MAP_TOP + y, x}, view->hero))
                cell = (struct cell){GLYPH_HERO, ROLE_HERO};
            if (importance(cell) > importance(*shrunk))
                *shrunk = cell;
        }
}
