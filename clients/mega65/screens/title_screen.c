#include "clients/mega65/screens/title_screen.h"

#include "clients/mega65/line.h"
#include "clients/mega65/machine/pictures.h"
#include "clients/mega65/screens/decoration.h"

enum { LOGO_ROW = 1, SUBTITLE_ROW = 9, SCENE_ROW = 11, CREDITS_ROW = 20, PROMPT_ROW = 23, MONSTER_COUNT = 26 };

static void draw_centered(uint8_t row, uint8_t style, const char *text)
{
    line_style = style;
    line_center(text);
    line_show(row);
}

static void draw_monster(uint8_t row, uint8_t column, uint8_t number)
{
    static char glyph[2];

    glyph[0] = 'A' + number % MONSTER_COUNT;
    decoration_draw_tiles(SCENE_ROW + row * TILE_ROWS, column * TILE_COLUMNS, glyph);
}

void title_screen_draw(uint8_t turn)
{
    static const char *const scene[] = {" -------   -------- ", " |.!..?|   |*....,| ", " |%.@..+###+......| ",
                                        " -------   -------- "};
    uint8_t i;

    decoration_clear();
    decoration_draw_logo(LOGO_ROW);
    line_is_wide = true;
    draw_centered(SUBTITLE_ROW, STYLE_HEADING, "The Dungeons of Doom");
    for (i = 0; i != sizeof scene / sizeof scene[0]; ++i)
        decoration_draw_tiles(SCENE_ROW + i * TILE_ROWS, 0, scene[i]);
    draw_monster(2, 9, turn + 7);
    draw_monster(1, 14, turn + 19);
    draw_monster(2, 16, turn + 3);
    draw_centered(CREDITS_ROW, STYLE_PLAIN, "Rogue is by Michael Toy, Ken Arnold and Glenn Wichman");
    draw_centered(CREDITS_ROW + 1, STYLE_DIM, "rogued " ROGUED_VERSION " for the MEGA65");
    line_is_wide = true;
    draw_centered(PROMPT_ROW, turn & 1 ? STYLE_KEY : STYLE_BRIGHT, "Press fire or RETURN");
}
