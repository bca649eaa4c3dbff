#include "game/ui/list.h"

#include "game/items/naming.h"
#include "game/state.h"
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { PAGE_LENGTH = SCREEN_ROWS - 1 };

void list_begin(struct list *list, struct game *game, bool escapable)
{
    memset(list, 0, offsetof(struct list, lines.packed));
    list->game = game;
    list->style = game->options.inventory;
    list->escapable = escapable;
}

/* Puts the map back behind a list at the right edge. Returns the list's first column. */
static int draw_backdrop(struct list *list, struct screen *screen)
{
    int width = (int)strlen(VIEW_PRESS_SPACE), left;

    FOR_EACH_ENTRY (line, &list->lines)
        width = MAX(width, (int)strlen(line->text));
    left = MAX(SCREEN_TEXT_WIDTH - width, 0);
    screen_copy_rows(screen, &list->game->display.memory, SCREEN_ALL_ROWS);
    for (int y = 0; y <= list->length; y++)
        screen_clear_row(screen, y, MAX(left - 1, 0));
    return left;
}

static void show_page(struct list *list, bool over_map)
{
    struct view *view = display_open_page(list->game, LAYOUT_LIST);
    int left = over_map ? draw_backdrop(list, &view->screen) : 0, y = 0;

    view->entries = list->lines;
    FOR_EACH_ENTRY (line, &list->lines)
        screen_print(&view->screen, y++, left, ROLE_TEXT, line->text);
    screen_print(&view->screen, over_map ? y : PAGE_LENGTH, left, ROLE_TEXT, VIEW_PRESS_SPACE);
    display_show_page(list->game);
    message_hide(list->game);
    list->turned_page = true;
    list->length = list->lines.used = 0;
}

static void add_slowly(struct list *list, const char *text)
{
    struct game *game = list->game;

    if (!list->started && !game->message.list_interrupted)
        message_dismiss(game);
    list->started = true;
    if (text[0] == '\0')
        return;
    message_add(game, text);
    if (list->escapable)
        list->escaped = !message_end_or_escape(game);
    else
        message_end(game);
}

void list_add(struct list *list, const char *format, ...)
{
    char text[ENTRY_TEXT_SIZE];
    va_list arguments;

    if (list->escaped)
        return;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (list->style == INVENTORY_SLOW) {
        add_slowly(list, text);
        return;
    }
    if (list->length == PAGE_LENGTH)
        show_page(list, false);
    if (list->length > 0 || text[0] != '\0') {
        entries_add(&list->lines, 0, text);
        list->length++;
    }
}

void list_end(struct list *list)
{
    struct game *game = list->game;
    bool over_map = list->style == INVENTORY_OVERWRITE && !list->turned_page;

    game->message.list_interrupted = list->escaped;
    if (list->style == INVENTORY_SLOW)
        return;
    if (list->length == 1 && !list->turned_page) {
        message_dismiss(game);
        say(game, "%s", entries_next(&list->lines, NULL)->text);
        return;
    }
    if (over_map)
        message_dismiss(game);
    show_page(list, over_map);
}

bool list_pack(struct game *game, unsigned classes)
{
    struct list list;
    bool any = false;

    list_begin(&list, game, true);
    FOR_EACH_PACK_ITEM (item, game)
        if (classes & CLASS_SET(item->class) && !list.escaped) {
            list_add(&list, "%c) %s", item->letter, LISTED_NAME(game, item));
            any = true;
        }
    if (any)
        list_end(&list);
    else
        say(game, "%s", game->pack.count == 0 ? "your pack is empty" : "you carry nothing that would do");
    return any;
}
