#include "server/present/button_menu.h"

#include "protocol/common.h"
#include "protocol/view/commands.h"
#include <stdio.h>
#include <string.h>

enum { LONGEST_COLUMN = 12, NARROWEST_STRIP = 4 };

struct grid {
    struct entries items;
    int count, columns, item_width;
};

/* Where the screen shows part of a grid. */
struct menu_box {
    int top, left, rows;
};

bool button_menu_is_active(const struct button_menu *menu)
{
    return menu->always || menu->in_use;
}

/* A page that waits can offer choices too, as the tombstone does. */
static bool is_menu_choice(const struct view *view)
{
    if (view->layout != LAYOUT_MENU)
        return false;
    FOR_EACH_ENTRY (entry, &view->entries)
        if (view->wait == WAIT_PAGE && entry_is_choice(entry))
            return true;
    return view->prompt == PROMPT_CHOICE;
}

static bool takes_directions(const struct view *view)
{
    return view->wait == WAIT_COMMAND || view->prompt == PROMPT_DIRECTION;
}

bool button_menu_is_open(const struct button_menu *menu, const struct view *view)
{
    return takes_directions(view) ? menu->opened
                                  : button_menu_is_active(menu) && view->wait == WAIT_ANSWER && !is_menu_choice(view);
}

int button_menu_selection(const struct button_menu *menu, const struct view *view)
{
    return button_menu_is_active(menu) && is_menu_choice(view) ? menu->selected : -1;
}

void button_menu_view_changed(struct button_menu *menu, const struct view *view)
{
    menu->opened = false;
    if (view->typed[0] == '\0')
        menu->selected = 0;
    command_menu_view_changed(&menu->commands, view);
}

static void list_characters(struct entries *items)
{
    static const char characters[] = "abcdefghijklmnopqrstuvwxyz0123456789-_.*ABCDEFGHIJKLMNOPQRSTUVWXYZ";

    entries_add(items, KEY_ENTER, "OK");
    entries_add(items, '\b', "Del");
    entries_add(items, ESCAPE, "Esc");
    entries_add(items, ' ', "Spc");
    for (const char *character = characters; *character; character++)
        entries_addf(items, *character, "%c", *character);
}

static void list_items(const struct button_menu *menu, struct entries *items, const struct view *view, bool small)
{
    if (view->wait == WAIT_COMMAND) {
        command_menu_list(&menu->commands, view, small, items);
        return;
    }
    if (view->prompt != PROMPT_CHOICE && view->prompt != PROMPT_DIRECTION && !is_menu_choice(view)) {
        list_characters(items);
        return;
    }
    for (int i = 0; view->prompt == PROMPT_DIRECTION && i < DIRECTION_COUNT; i++)
        entries_add(items, directions[i].key, directions[i].name);
    FOR_EACH_ENTRY (entry, &view->entries)
        if (entry_is_choice(entry))
            entries_add(items, entry->key, entry->text);
    if (!is_menu_choice(view))
        entries_add(items, ESCAPE, "cancel");
}

static void lay_out(const struct button_menu *menu, struct grid *grid, const struct view *view, struct point extent,
                    bool small)
{
    grid->items.used = 0;
    grid->count = grid->item_width = 0;
    list_items(menu, &grid->items, view, small);
    FOR_EACH_ENTRY (item, &grid->items) {
        grid->item_width = CLAMP((int)strlen(item->text) + 2, grid->item_width, extent.x);
        grid->count++;
    }
    if (grid->count <= LONGEST_COLUMN || is_menu_choice(view) || view->wait == WAIT_COMMAND)
        grid->columns = 1;
    else
        grid->columns = extent.x / MAX(grid->item_width, 1);
}

/* In a long single column, left and right move by several items. */
static void move_selection(struct button_menu *menu, const struct grid *grid, struct point step)
{
    int jump = grid->columns == 1 && grid->count > LONGEST_COLUMN ? LONGEST_COLUMN / 2 : 1;
    int target = menu->selected + step.y * grid->columns + step.x * jump;

    menu->selected = target < 0 ? grid->count - 1 : target >= grid->count ? 0 : target;
}

int button_menu_choose(struct button_menu *menu, const struct view *view, int key)
{
    if (key >= ITEM_TOP) {
        menu->commands.group = key - ITEM_TOP;
        menu->selected = 0;
        return NO_KEY;
    }
    menu->opened = false;
    if (key == ITEM_CLOSE)
        return NO_KEY;
    if (view->wait == WAIT_COMMAND)
        menu->commands.last_key = key;
    menu->running = key == ITEM_RUN;
    return menu->running ? NO_KEY : key | KEY_CHOSEN;
}

static int choose_selected(struct button_menu *menu, const struct view *view, const struct grid *grid)
{
    const struct entry *item = entries_next(&grid->items, NULL);

    for (int i = 0; item && i < menu->selected; i++)
        item = entries_next(&grid->items, item);
    return button_menu_choose(menu, view, item ? item->key : ITEM_CLOSE);
}

void button_menu_close(struct button_menu *menu)
{
    menu->in_use = menu->opened = menu->running = false;
}

static int take_keyboard_key(struct button_menu *menu, int key)
{
    bool closes = menu->opened && key == ESCAPE;

    button_menu_close(menu);
    return closes ? NO_KEY : key;
}

static int take_while_closed(struct button_menu *menu, const struct view *view, int key, bool button)
{
    bool run = menu->running && !button && key <= KEY_SOUTHEAST;

    menu->running = false;
    if (!button)
        return run ? key + KEY_RUN_OFFSET : key;
    if (!takes_directions(view))
        return view->layout == LAYOUT_MENU ? KEY_ENTER : ' ' | KEY_CHOSEN;
    menu->opened = true;
    menu->selected = menu->commands.group = 0;
    return NO_KEY;
}

int button_menu_take_key(struct button_menu *menu, const struct view *view, struct point extent, bool small, int key)
{
    bool was_active = button_menu_is_active(menu), button = key == KEY_BUTTON || (key == KEY_ENTER && was_active);
    struct grid grid;

    if (!button && key < KEY_WEST)
        return take_keyboard_key(menu, key);
    menu->in_use |= button || view->prompt == PROMPT_CHOICE || is_menu_choice(view);
    if (!button_menu_is_open(menu, view) && !is_menu_choice(view))
        return take_while_closed(menu, view, key, button);
    lay_out(menu, &grid, view, extent, small);
    /* The first press only shows the selection, except for the button in the lobby, where the first choice is safe. */
    if (button && (was_active || is_menu_choice(view)))
        return choose_selected(menu, view, &grid);
    if (was_active)
        move_selection(menu, &grid, direction_of_arrow(key)->step);
    return NO_KEY;
}

static void draw_item(const struct grid *grid, const char *label, bool selected, struct point at, struct screen *screen)
{
    char text[SCREEN_COLUMNS + 1];

    snprintf(text, (size_t)grid->item_width, "%c%-*s", selected ? '>' : ' ', grid->item_width, label);
    screen_print(screen, at.y, at.x, selected ? STYLE_STANDOUT : ROLE_HEADING, text);
}

/* On the larger side, with a row to spare for "--More--". The hero's neighbors stay in sight if that leaves enough. */
static struct menu_box place_above_or_below(int count, int left, int hero_row, struct point extent)
{
    enum { FEWEST_ITEMS = 3 };
    int above = hero_row - 1, below = extent.y - hero_row - 2, room = MAX(above, below);
    int margin = room > FEWEST_ITEMS, rows = CLAMP(room - margin, 1, count);

    return (struct menu_box){below >= above ? hero_row + 1 + margin : 0, left, rows};
}

/* Beside the hero, who is at the cursor, if the screen is wide enough; else below or above. */
static struct menu_box place_commands(const struct grid *grid, struct point hero, struct point extent)
{
    int rows = CLAMP(extent.y - 2, 1, grid->count), right = MAX(extent.x - grid->item_width, 0);
    struct menu_box box = {1, hero.x < extent.x / 2 ? right : 0, rows};
    bool in_column = right < NARROWEST_STRIP || (hero.x >= box.left - 1 && hero.x <= box.left + grid->item_width);
    bool under_more = rows < grid->count && hero.y == box.top + rows;

    if ((!in_column || hero.y > rows + 1) && !under_more)
        return box;
    return place_above_or_below(grid->count, box.left, hero.y, extent);
}

/* Avoids the question, which is at the cursor: goes below it if there is room, else on the larger side. */
static struct menu_box place_answers(struct point cursor, struct point extent, int all_rows)
{
    int below = MIN(cursor.y + 1, extent.y), room_below = extent.y - 1 - below;

    if (all_rows <= room_below || room_below >= below - 1)
        return (struct menu_box){below, 0, CLAMP(room_below, 1, all_rows)};
    return (struct menu_box){0, 0, CLAMP(below - 2, 1, all_rows)};
}

void button_menu_draw(const struct button_menu *menu, const struct view *view, struct point extent, bool small,
                      struct screen *screen, struct arrangement *arrangement)
{
    struct point cursor = screen->cursor;
    int all_rows, first, end, index = 0;
    struct grid grid;
    struct menu_box box;
    bool takes_whole_rows;

    lay_out(menu, &grid, view, extent, small);
    all_rows = MAX((grid.count + grid.columns - 1) / grid.columns, 1);
    box = view->wait == WAIT_COMMAND ? place_commands(&grid, cursor, extent) : place_answers(cursor, extent, all_rows);
    takes_whole_rows = view->wait != WAIT_COMMAND || extent.x - grid.item_width < NARROWEST_STRIP;
    for (int y = box.top; y < box.top + box.rows && takes_whole_rows; y++)
        screen_clear_row(screen, y, 0);
    first = MIN(menu->selected / grid.columns / box.rows * box.rows, all_rows - box.rows) * grid.columns;
    end = first + box.rows * grid.columns;
    arrangement_clear_entries(arrangement);
    if (arrangement)
        arrangement->has_button_menu = true;
    FOR_EACH_ENTRY (item, &grid.items) {
        struct point at = {box.top + (index - first) / grid.columns, box.left + index % grid.columns * grid.item_width};
        struct area area = {at.y, at.x, index >= first && index < end, (int8_t)(grid.item_width - 1)};

        if (area.rows > 0)
            draw_item(&grid, item->text, index == menu->selected, at, screen);
        arrangement_add(arrangement, (struct placed_entry){item->key, area, item->text}, index == menu->selected);
        if (index == menu->selected)
            cursor = at;
        index++;
    }
    if (box.rows < all_rows)
        screen_print_folded(screen, box.top + box.rows, extent.x, ROLE_TEXT,
                            end < grid.count ? "--More below--" : "--More above--");
    screen->cursor = cursor;
}
