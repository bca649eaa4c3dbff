#include "server/present/compositor.h"

#include "server/present/list_layout.h"
#include "server/present/window.h"

bool compositor_is_small(const struct compositor *compositor)
{
    return compositor->extent.y < SCREEN_ROWS || compositor->extent.x < SCREEN_TEXT_WIDTH;
}

void compositor_view_changed(struct compositor *compositor, const struct view *view)
{
    compositor->page = 0;
    compositor->minimap = false;
    button_menu_view_changed(&compositor->button_menu, view);
}

static bool is_list_layout(const struct compositor *compositor, const struct view *view)
{
    return view->layout == LAYOUT_MENU || (compositor_is_small(compositor) && view->layout >= LAYOUT_LIST);
}

static struct list_layout list_layout_for(const struct compositor *compositor, const struct view *view,
                                          const char *notice)
{
    return (struct list_layout){view, notice, compositor->extent, compositor->page,
                                button_menu_selection(&compositor->button_menu, view)};
}

/* In whichever half the cursor is not, and clear of the message and the status. */
static void draw_notice(const struct compositor *compositor, const char *notice, struct screen *screen)
{
    struct point cursor = screen->cursor;
    int y = cursor.y > 0 && cursor.y < compositor->extent.y / 2 ? compositor->extent.y * 3 / 4 - 1
                                                                : compositor->extent.y / 6;

    screen_print_folded(screen, y, MIN(compositor->extent.x, SCREEN_TEXT_WIDTH), STYLE_STANDOUT, notice);
    screen->cursor = cursor;
}

const struct screen *compositor_compose(struct compositor *compositor, const struct view *view, const char *notice,
                                        struct screen *scratch, uint32_t *rows)
{
    bool small = compositor_is_small(compositor), menu_open = button_menu_is_open(&compositor->button_menu, view);
    bool composed = small || menu_open || notice[0] || view->layout == LAYOUT_MENU;
    struct list_layout list_layout;

    if (composed || compositor->was_composed)
        *rows = SCREEN_ALL_ROWS;
    compositor->was_composed = composed;
    if (!composed)
        return &view->screen;
    *scratch = view->screen;
    list_layout = list_layout_for(compositor, view, notice);
    if (is_list_layout(compositor, view))
        list_layout_draw(&list_layout, scratch);
    else if (small && (compositor->minimap || view->layout == LAYOUT_CHART))
        window_draw_minimap(view, compositor->extent, scratch);
    else if (small)
        window_draw(view, compositor->extent, &compositor->corner, scratch);
    if (notice[0] && !is_list_layout(compositor, view))
        draw_notice(compositor, notice, scratch);
    if (menu_open)
        button_menu_draw(&compositor->button_menu, view, compositor->extent, small, scratch);
    return scratch;
}

/* Returns whether it did. The key at a list's last page is left to close it, but a menu's pages wrap round. */
static bool turn_page(struct compositor *compositor, const struct view *view, const char *notice, int key)
{
    struct list_layout list_layout = list_layout_for(compositor, view, notice);
    bool reading = view->wait == WAIT_PAGE && (key == ' ' || key == KEY_ENTER);
    int pages;

    if (!reading && (key != ' ' || view->prompt != PROMPT_CHOICE))
        return false;
    pages = list_layout_page_count(&list_layout);
    if (pages == 1 || (reading && compositor->page >= pages - 1))
        return false;
    compositor->page = (compositor->page + 1) % pages;
    return true;
}

int compositor_take_key(struct compositor *compositor, const struct view *view, const char *notice, int key)
{
    if (compositor->minimap) {
        compositor->minimap = false;
        return NO_KEY;
    }
    key =
        button_menu_take_key(&compositor->button_menu, view, compositor->extent, compositor_is_small(compositor), key);
    if (key == NO_KEY || !is_list_layout(compositor, view))
        return key;
    return turn_page(compositor, view, notice, key & ~KEY_CHOSEN) ? NO_KEY : key;
}
