#include "server/present/notice_layout.h"

#include "protocol/text.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NARROWEST = 14, HERO_ROWS = 1, HERO_COLUMNS = 3 }; /* The last two are kept clear on each side of the hero. */

/* For each cell, how many free ones run to the right from it. */
struct free_space {
    uint8_t run[SCREEN_ROWS + 1][SCREEN_COLUMNS + 1];
};

struct placement {
    struct point at;
    int characters, lines;
};

static bool has_text(const struct screen *screen, int y)
{
    for (int x = 0; x < SCREEN_COLUMNS; x++)
        if (screen->cells[y][x].glyph != ' ' && screen->cells[y][x].style == ROLE_TEXT)
            return true;
    return false;
}

/* Far off the screen if it shows none. */
static struct point find_hero(const struct screen *screen)
{
    for (int y = 0; y < SCREEN_ROWS; y++)
        for (int x = 0; x < SCREEN_COLUMNS; x++)
            if ((screen->cells[y][x].style & STYLE_ROLE) == ROLE_HERO)
                return (struct point){y, x};
    return (struct point){INT8_MAX, INT8_MAX};
}

/* With a margin, so that a word never touches a monster. The top row is the message line, and no part of the map. */
static bool is_free(const struct screen *screen, struct point hero, int y, int x)
{
    for (int beside = x - 1; beside <= x + 1; beside++)
        if (!cell_equal(screen_get(screen, (struct point){y, beside}), BLANK_CELL))
            return false;
    return y == 0 || abs(y - hero.y) > HERO_ROWS || abs(x - hero.x) > HERO_COLUMNS;
}

static void measure(struct free_space *space, const struct screen *screen, struct point extent, int reserved)
{
    struct point hero = find_hero(screen);

    for (int y = 0; y < extent.y; y++) {
        int width = has_text(screen, y) ? 0 : MIN(extent.x, SCREEN_TEXT_WIDTH) - (y == 0 ? reserved : 0);

        for (int x = width - 1; x >= 0; x--)
            space->run[y][x] = is_free(screen, hero, y, x) ? space->run[y][x + 1] + 1 : 0;
    }
}

/* Folds as much as fits, from `at` downward. It only measures if `screen` is NULL. */
static struct placement place(const char *notice, const struct free_space *space, struct point at,
                              struct screen *screen)
{
    const char *rest = notice;
    int y = at.y;

    for (; *rest != '\0' && space->run[y][at.x] >= MIN(NARROWEST, (int)strlen(rest)); y++) {
        struct text_line line = text_take_line(&rest, space->run[y][at.x]);
        char text[SCREEN_COLUMNS + 1];

        if (!screen)
            continue;
        snprintf(text, sizeof text, "%.*s", line.length, line.start);
        screen_print(screen, y, at.x, STYLE_STANDOUT, text);
    }
    return (struct placement){at, (int)(rest - notice), y - at.y};
}

/* The message line is where a player looks, so it wins a tie. */
static bool is_better(struct placement one, struct placement best)
{
    if (one.characters != best.characters)
        return one.characters > best.characters;
    return best.at.y > 0 && one.lines < best.lines;
}

int notice_layout_draw(const char *notice, struct point extent, int reserved, struct screen *screen)
{
    struct point cursor = screen->cursor;
    struct free_space space = {0};
    struct placement best = {0};

    measure(&space, screen, extent, reserved);
    for (int y = 0; y < extent.y; y++) {
        for (int x = 0; x < extent.x; x++) {
            struct placement one;

            if (space.run[y][x] == 0 || (x > 0 && space.run[y][x - 1] > 0))
                continue;
            one = place(notice, &space, (struct point){y, x}, NULL);
            if (is_better(one, best))
                best = one;
        }
    }
    place(notice, &space, best.at, screen);
    screen->cursor = cursor;
    return best.characters;
}
