#include "server/present/command_menu.h"

#include "protocol/key.h"
#include "protocol/view/commands.h"
#include "protocol/view/glyph.h"
#include <string.h>

static const struct {
    const char *label;
    uint8_t keys[16];
} groups[] = {
    {"move, run, take stairs...", {ITEM_RUN, 'y', 'u', 'b', 'n', '>', '<', 'm'}},
    {"fight, throw, zap...", "fFtz"},
    {"eat, quaff, read, drop...", "eqrd,c"},
    {"weapon, armor, rings...", "wWTPR"},
    {"look things up...",
     {KEY_MINIMAP, CONTROL('P'), 'D', 'I', ')', ']', '=', '@', '^', '/', COMMAND_WATCHERS, COMMAND_TALK}},
    {"save, quit, options...", "oa?vSQ"},
};

/* This runs for every frame until they are found, so it looks only at the rows that may have something new. */
static void find_stairs(struct command_menu *menu, const struct view *view)
{
    for (int y = MAP_TOP; y <= MAP_BOTTOM; y++)
        for (int x = 0; menu->unsearched_rows & 1U << y && x < SCREEN_COLUMNS; x++)
            if (view->screen.cells[y][x].glyph == GLYPH_STAIRS) {
                menu->stairs = (struct point){y, x};
                menu->knows_stairs = true;
                return;
            }
    menu->unsearched_rows = 0;
}

void command_menu_view_changed(struct command_menu *menu, const struct view *view)
{
    char shown = screen_get(&view->screen, menu->stairs).glyph;

    menu->unsearched_rows |= view->screen.changed_rows;
    if (view->wait != WAIT_COMMAND)
        return;
    if (view->status.depth != menu->depth) {
        menu->unsearched_rows = SCREEN_ALL_ROWS;
        menu->depth = view->status.depth;
        menu->knows_stairs = false;
    }
    /* Hallucination makes false stairs. */
    menu->knows_stairs &= shown == GLYPH_STAIRS || shown == GLYPH_HERO || glyph_is_monster(shown);
    if (!menu->knows_stairs)
        find_stairs(menu, view);
}

/* Once only. */
static void add_command(struct entries *items, int key)
{
    char text[SCREEN_COLUMNS];

    FOR_EACH_ENTRY (item, items)
        if (item->key == key)
            return;
    if (key == ITEM_RUN)
        entries_add(items, key, "run, the way you push next");
    else if (key == KEY_EXPLORE)
        entries_add(items, key, "explore");
    else if (key == KEY_TO_STAIRS)
        entries_add(items, key, "walk to the stairs");
    else if (key == KEY_MINIMAP)
        entries_add(items, key, "show the minimap");
    else if (key == COMMAND_WATCHERS)
        entries_add(items, key, "see and mute watchers");
    else if (key == COMMAND_TALK)
        entries_add(items, key, "talk to watchers");
    else if (commands_describe(key, text, sizeof text))
        entries_add(items, key, text);
}

static bool is_solid(const struct view *view, struct point step)
{
    char glyph = screen_get(&view->screen, point_add(view->hero, step)).glyph;

    return glyph == GLYPH_ROCK || glyph_is_wall(glyph);
}

/* A blow cannot go round a corner. Returns whether any monster is next to the hero. */
static bool add_blows(struct entries *items, const struct view *view)
{
    bool found = false;

    for (const struct direction *way = directions; way < directions + DIRECTION_COUNT; way++) {
        struct cell cell = screen_get(&view->screen, point_add(view->hero, way->step));

        if ((cell.style & STYLE_ROLE) != ROLE_MONSTER || !glyph_is_monster(cell.glyph))
            continue;
        found = true;
        if (!is_solid(view, (struct point){way->step.y, 0}) && !is_solid(view, (struct point){0, way->step.x}))
            entries_addf(items, way->key, "hit the %s, %s", glyph_name(cell.glyph), way->name);
    }
    return found;
}

static void add_what_suits(const struct command_menu *menu, const struct view *view, struct entries *items)
{
    const struct status *status = &view->status;
    bool on_stairs = menu->knows_stairs && point_equal(menu->stairs, view->hero), threatened;

    if (on_stairs)
        add_command(items, view->has_amulet ? '<' : '>');
    threatened = add_blows(items, view);
    if (status->hunger != HUNGER_NONE)
        add_command(items, 'e');
    if (!threatened && 2 * (int64_t)status->hit_points <= status->max_hit_points)
        add_command(items, '.');
}

static void list_top(const struct command_menu *menu, const struct view *view, struct entries *items)
{
    add_what_suits(menu, view, items);
    /* No one wants these twice running. */
    if (menu->last_key && menu->last_key != KEY_TO_STAIRS && !strchr("SQ<>ehjkl", menu->last_key))
        add_command(items, menu->last_key);
    add_command(items, KEY_EXPLORE);
    if (menu->knows_stairs && !point_equal(menu->stairs, view->hero))
        add_command(items, KEY_TO_STAIRS);
    for (const char *key = "s.i"; *key; key++)
        add_command(items, *key);
    for (int i = 0; i < COUNT_OF(groups); i++)
        entries_add(items, ITEM_TOP + 1 + i, groups[i].label);
    entries_add(items, ITEM_CLOSE, "close this menu");
}

void command_menu_list(const struct command_menu *menu, const struct view *view, bool small, struct entries *items)
{
    if (menu->group == 0 || menu->group > COUNT_OF(groups)) {
        list_top(menu, view, items);
        return;
    }
    for (const uint8_t *key = groups[menu->group - 1].keys; *key; key++)
        if (*key != KEY_MINIMAP || small)
            add_command(items, *key);
    entries_add(items, ITEM_TOP, "back");
}
