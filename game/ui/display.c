#include "game/ui/display.h"

#include "game/items/gear.h"
#include "game/items/pack.h"
#include "game/state.h"
#include "game/ui/prompt.h"
#include "protocol/text.h"
#include <string.h>

static struct cell map_cell(char glyph, bool standout)
{
    return (struct cell){glyph, glyph_role(glyph) | (standout ? STYLE_STANDOUT : 0)};
}

void display_draw(struct game *game, struct point at, char glyph)
{
    screen_put(&game->display.memory, at, map_cell(glyph, false));
}

void display_draw_standout(struct game *game, struct point at, char glyph)
{
    screen_put(&game->display.memory, at, map_cell(glyph, true));
}

void display_draw_bolt(struct game *game, struct point at, char glyph)
{
    screen_put(&game->display.memory, at, (struct cell){glyph, ROLE_BOLT});
}

char display_recall(struct game *game, struct point at)
{
    return screen_get(&game->display.memory, at).glyph;
}

void display_forget_level(struct game *game)
{
    screen_clear(&game->display.memory);
    game->display.status = (struct status){0};
}

struct status display_current_status(struct game *game)
{
    const struct hero *hero = &game->hero;

    return (struct status){
        .depth = game->depth,
        .gold = hero->gold,
        .hit_points = hero->hit_points,
        .max_hit_points = hero->max_hit_points,
        .strength = hero->strength,
        .max_strength = hero->max_strength,
        .armor = BARE_ARMOR_CLASS - gear_armor_class(game),
        .level = hero->level,
        .experience = hero->experience,
        .hunger = hero->hunger,
    };
}

void display_status(struct game *game)
{
    struct status status = display_current_status(game);
    char text[STATUS_TEXT_SIZE];

    if (memcmp(&status, &game->display.status, sizeof status) == 0)
        return;
    game->display.status = status;
    status_format(&status, text);
    screen_clear_row(&game->display.memory, STATUS_ROW, 0);
    screen_print(&game->display.memory, STATUS_ROW, 0, ROLE_TEXT, text);
}

void display_event(struct game *game, enum view_event event)
{
    game->host->view.events |= event;
}

/* A long message covers rows of the map. Returns the rows that it covers. */
static uint32_t draw_top_line(struct view *view)
{
    char text[VIEW_TOP_LINE_SIZE];
    struct point *cursor = &view->screen.cursor;
    int rows = 0;

    view_top_line(view, text);
    if (text[0] != '\0')
        rows = screen_print_folded(&view->screen, 0, SCREEN_TEXT_WIDTH, ROLE_TEXT, text);
    if (view->wait != WAIT_MORE && view->wait != WAIT_ANSWER)
        *cursor = view->hero;
    return (1U << rows) - 1;
}

static struct view *prepare_view(struct game *game, enum layout layout, enum wait wait, enum prompt prompt)
{
    struct view *view = &game->host->view;

    view->layout = layout;
    view->wait = wait;
    view->prompt = prompt;
    view->turns = game->turns;
    view->wizard = game->wizard;
    view->was_wizard = game->was_wizard;
    view->has_amulet = pack_has_amulet(game);
    view->has_count = game->command.in_count && game->command.count > 1;
    view->hero = game->hero.at;
    view->status = game->display.status;
    return view;
}

void display_compose(struct game *game, enum wait wait, enum prompt prompt)
{
    struct display *display = &game->display;
    struct view *view = prepare_view(game, LAYOUT_MAP, wait, prompt);

    view->entries.used = 0;
    text_copy(view->message, sizeof view->message, game->message.shown);
    screen_copy_rows(&view->screen, &display->memory, display->memory.changed_rows | display->covered_rows);
    display->memory.changed_rows = 0;
    display->covered_rows = draw_top_line(view);
}

void display_compose_last(struct game *game)
{
    game->hero.hit_points = MAX(game->hero.hit_points, 0);
    display_status(game);
    display_compose(game, WAIT_NOTHING, PROMPT_NONE);
}

void display_flight(struct game *game)
{
    if (!game->host->show_flight)
        return;
    display_compose(game, WAIT_NOTHING, PROMPT_NONE);
    game->host->show_flight(game->host);
}

struct view *display_open_page(struct game *game, enum layout layout)
{
    struct view *view = prepare_view(game, layout, WAIT_PAGE, PROMPT_NONE);

    view->message[0] = '\0';
    view->entries.used = 0;
    screen_clear(&view->screen);
    game->display.covered_rows = SCREEN_ALL_ROWS;
    return view;
}

void display_show_page(struct game *game)
{
    while (prompt_read_key(game) != ' ')
        continue;
}

void display_mark(struct game *game, struct chart *chart, struct point at, char glyph, bool standout)
{
    if (!chart->marked)
        display_open_page(game, LAYOUT_CHART);
    chart->marked = true;
    screen_put(&game->host->view.screen, at, map_cell(glyph, standout));
}

bool display_show_chart(struct game *game, const struct chart *chart)
{
    struct view *view = &game->host->view;

    if (!chart->marked)
        return false;
    text_copy(view->message, sizeof view->message, chart->caption);
    display_event(game, EVENT_MESSAGE);
    draw_top_line(view);
    display_show_page(game);
    return true;
}
