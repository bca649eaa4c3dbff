#include "protocol/view/commands.h"

#include "protocol/key.h"
#include "protocol/text.h"
#include <ctype.h>
#include <stdio.h>

const struct direction directions[DIRECTION_COUNT] = {
    {'h', {0, -1}, "west", "w"},       {'j', {1, 0}, "south", "s"},        {'k', {-1, 0}, "north", "n"},
    {'l', {0, 1}, "east", "e"},        {'y', {-1, -1}, "northwest", "nw"}, {'u', {-1, 1}, "northeast", "ne"},
    {'b', {1, -1}, "southwest", "sw"}, {'n', {1, 1}, "southeast", "se"},
};

const struct command_help command_help[COMMAND_HELP_COUNT] = {
    {'s', "search nearby for secrets"},
    {'>', "take the stairs down"},
    {'i', "list your pack"},
    {'.', "wait one turn"},
    {'q', "quaff a potion"},
    {'r', "read a scroll"},
    {'e', "eat"},
    {'w', "wield a weapon"},
    {'W', "put on armor"},
    {'T', "take off armor"},
    {'P', "put on a ring"},
    {'R', "take off a ring"},
    {'t', "throw"},
    {'z', "zap a wand or staff"},
    {'f', "fight, but stop in danger"},
    {'F', "fight to the finish"},
    {'d', "drop"},
    {',', "pick up what is here"},
    {'m', "step without picking up"},
    {'<', "take the stairs up"},
    {'a', "do the last command again"},
    {'c', "give an item a name"},
    {'D', "list your discoveries"},
    {'I', "show one item"},
    {')', "show your weapon"},
    {']', "show your armor"},
    {'=', "show your rings"},
    {'@', "show your status"},
    {'^', "name a trap next to you"},
    {'/', "explain a map symbol"},
    {CONTROL('P'), "show the last message"},
    {'o', "options"},
    {'v', "show the version"},
    {'?', "help"},
    {'S', "save and leave"},
    {'Q', "quit, ending the game"},
};

/* Keys that every keyboard layout leaves alone. */
static const struct command_help fixed_keys[] = {{CONTROL('R'), "draw the screen afresh"}, {ESCAPE, "cancel"}};

const struct direction *direction_of_key(int key)
{
    for (int i = 0; i < DIRECTION_COUNT; i++)
        if (directions[i].key == key)
            return &directions[i];
    return NULL;
}

const struct direction *direction_of_arrow(int key)
{
    return &directions[(key - KEY_WEST) % DIRECTION_COUNT];
}

const struct direction *direction_of_step(struct point offset)
{
    struct point step = {CLAMP(offset.y, -1, 1), CLAMP(offset.x, -1, 1)};

    for (int i = 0; i < DIRECTION_COUNT; i++)
        if (point_equal(directions[i].step, step))
            return &directions[i];
    return NULL;
}

static const char *find_help(const struct command_help *table, int count, int key)
{
    for (int i = 0; i < count; i++)
        if (table[i].key == key)
            return table[i].text;
    return NULL;
}

bool commands_describe(int key, char *text, size_t size)
{
    const char *help = find_help(command_help, COMMAND_HELP_COUNT, key);
    const struct direction *way = direction_of_key(key < ' ' ? key + 'a' - 1 : tolower(key));

    if (!help)
        help = find_help(fixed_keys, COUNT_OF(fixed_keys), key);
    if (help)
        text_copy(text, size, help);
    else if (!way)
        return false;
    else if (key == way->key)
        snprintf(text, size, "step %s", way->name);
    else if (key >= ' ')
        snprintf(text, size, "run %s", way->name);
    else
        snprintf(text, size, "run %s, up to anything of note", way->name);
    return true;
}

static void list_key(struct view *view, int key, const uint8_t *typed_for, bool alt_for_control)
{
    char name[KEY_NAME_SIZE], text[SCREEN_COLUMNS];
    int typed = typed_for ? typed_for[key] : key;

    commands_describe(key, text, sizeof text);
    if (alt_for_control && typed <= CONTROL('Z'))
        entries_addf(&view->entries, ENTRY_PLAIN, "Alt-%c %s", typed ^ '@', text);
    else
        entries_addf(&view->entries, ENTRY_PLAIN, "%-4s%s", text_key_name(typed, name), text);
}

void commands_draw_help(struct view *view, const uint8_t *typed_for, bool alt_for_control)
{
    enum { ROWS = SCREEN_ROWS - 1, SECOND_COLUMN = SCREEN_COLUMNS / 2 };
    char hint[SCREEN_COLUMNS] = "Shift or Ctrl with a step runs", name[KEY_NAME_SIZE];
    int count = 0;

    if (typed_for)
        snprintf(hint, sizeof hint, "Shift, %s or %s with a step runs", alt_for_control ? "Alt" : "Ctrl",
                 text_key_name(typed_for[COMMAND_CAREFUL_RUN], name));
    view->layout = LAYOUT_HELP;
    view->entries.used = 0;
    screen_clear(&view->screen);
    for (int i = 0; i < DIRECTION_COUNT; i++)
        list_key(view, directions[i].key, typed_for, alt_for_control);
    for (int i = 0; i < COMMAND_HELP_COUNT; i++)
        list_key(view, command_help[i].key, typed_for, alt_for_control);
    for (int i = 0; i < COUNT_OF(fixed_keys); i++)
        list_key(view, fixed_keys[i].key, NULL, alt_for_control);
    FOR_EACH_ENTRY (entry, &view->entries) {
        screen_print(&view->screen, count % ROWS, count / ROWS * SECOND_COLUMN, ROLE_TEXT, entry->text);
        count++;
    }
    entries_add(&view->entries, ENTRY_PLAIN, hint);
    screen_print(&view->screen, ROWS, SECOND_COLUMN, ROLE_HEADING, hint);
    screen_print(&view->screen, ROWS, 0, ROLE_TEXT, VIEW_PRESS_SPACE);
}
