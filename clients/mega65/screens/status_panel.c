#include "clients/mega65/screens/status_panel.h"

#include "clients/mega65/line.h"
#include "clients/mega65/screens/known_map.h"
#include "clients/mega65/view.h"

enum { BAR_LENGTH = 24, HUNGER_COLUMN = 47, MINIMAP_COLUMN = DISPLAY_COLUMNS - MINIMAP_COLUMNS };
enum { GOLD_COLUMN = 8, STRENGTH_COLUMN = 20, ARMOR_COLUMN = 32, EXPERIENCE_COLUMN = 39 };

static void end_row(uint8_t row)
{
    line_style = STYLE_PLAIN;
    line_tab(MINIMAP_COLUMN);
    line_put(STATUS_PANEL_ROW + row);
}

void status_panel_prepare(void)
{
    uint8_t row;

    line_style = STYLE_DIM;
    line_add("Level   Gold        Strength    Armor  Experience");
    end_row(1);
    for (row = 0; row != MINIMAP_ROWS; ++row) {
        line_start_at(MINIMAP_COLUMN);
        known_map_add_minimap(row);
        line_put(STATUS_PANEL_ROW + row);
    }
}

/* Neither empty while the hero lives, nor full while wounded. */
static uint8_t measure_health(void)
{
    uint8_t length;

    if (view.status.hit_points <= 0)
        return 0;
    if (view.status.hit_points >= view.status.max_hit_points)
        return BAR_LENGTH;
    length = view.status.hit_points * BAR_LENGTH / view.status.max_hit_points;
    return length == 0 || length > BAR_LENGTH ? 1 : length;
}

static void add_number(uint8_t column, uint8_t style, const int32_t *number)
{
    line_tab(column);
    line_is_wide = true;
    line_style = style;
    line_add_number(*number);
}

static void add_pair(uint8_t column, uint8_t style, const int32_t *first, const int32_t *second)
{
    add_number(column, style, first);
    line_add_glyph('/');
    line_add_number(*second);
}

static void draw_health(void)
{
    static const char *const hungers[] = {"", "Hungry", "Weak", "Faint"};
    uint8_t length = measure_health(), hunger = view.status.hunger & 3;
    uint8_t style = length > BAR_LENGTH / 2 ? STYLE_GOOD : length > BAR_LENGTH / 4 ? STYLE_WARNING : STYLE_BAD;

    line_style = STYLE_BAD;
    line_add_glyph(SYMBOL_HEART);
    line_add_glyph(SYMBOL_HEART + 1);
    line_add_glyph(' ');
    line_style = style;
    line_repeat(SYMBOL_BAR, length);
    line_style = STYLE_DIM;
    line_repeat(SYMBOL_EMPTY_BAR, BAR_LENGTH - length);
    add_pair(line_column + 1, style, &view.status.hit_points, &view.status.max_hit_points);
    line_tab(HUNGER_COLUMN);
    line_style = (hunger == 1 ? STYLE_WARNING : STYLE_BAD) | CELLS_STANDOUT;
    line_add(hungers[hunger]);
    end_row(0);
}

void status_panel_draw(void)
{
    draw_health();
    add_number(0, STYLE_BRIGHT, &view.status.depth);
    add_number(GOLD_COLUMN, CELLS_ROLE_GOLD, &view.status.gold);
    add_pair(STRENGTH_COLUMN, view.status.strength < view.status.max_strength ? STYLE_BAD : CELLS_ROLE_FOOD,
             &view.status.strength, &view.status.max_strength);
    add_number(ARMOR_COLUMN, CELLS_ROLE_GEAR, &view.status.armor);
    add_pair(EXPERIENCE_COLUMN, CELLS_ROLE_MAGIC, &view.status.level, &view.status.experience);
    end_row(2);
}
