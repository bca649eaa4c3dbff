#include "server/present/compositor.h"

#include "server/present/list_layout.h"
#include "server/present/notice_layout.h"
#include "server/present/window.h"
#include <string.h>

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

/* A page that is there to be read, and has more after this screenful. */
static bool has_more_to_read(const struct compositor *compositor, const struct view *view, const char *notice)
{
    struct list_layout list_layout = {view, notice, compositor->extent, compositor->page, -1};

    return view->wait == WAIT_PAGE && is_list_layout(compositor, view) &&
           compositor->page < list_layout_page_count(&list_layout) - 1;
}

static struct list_layout list_layout_for(const struct compositor *compositor, const struct view *view,
                                          const char *notice)
{
    int selected = button_menu_selection(&compositor->button_menu, view);

    if (selected >= 0 && has_more_to_read(compositor, view, notice))
        selected = -1;
    return (struct list_layout){view, notice, compositor->extent, compositor->page, selected};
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
    if (menu_open)
        button_menu_draw(&compositor->button_menu, view, compositor->extent, small, scratch);
    if (notice[0] && !is_list_layout(compositor, view))
        compositor->notice_shown = notice_layout_draw(notice, compositor->extent, compositor->badge_width, scratch);
    else
        compositor->notice_shown = (int)strlen(notice);
    return scratch;
}

/* Returns whether it did. A menu's pages wrap round. */
static bool turn_menu_page(struct compositor *compositor, const struct view *view, const char *notice)
{
    struct list_layout list_layout = list_layout_for(compositor, view, notice);
    int pages;

    if (view->prompt != PROMPT_CHOICE || !is_list_layout(compositor, view))
        return false;
    pages = list_layout_page_count(&list_layout);
    compositor->page = (compositor->page + 1) % pages;
    return pages > 1;
}

static bool means_go_on(const struct view *view, int key)
{
    return (view->wait == WAIT_MORE || view->wait == WAIT_PAGE) &&
           (key == ' ' || key == KEY_ENTER || key == KEY_BUTTON);
}

int compositor_take_key(struct compositor *compositor, const struct view *view, const char *notice, int key)
{
    if (compositor->minimap) {
        compositor->minimap = false;
        return NO_KEY;
    }
    if (means_go_on(view, key) && has_more_to_read(compositor, view, notice)) {
        compositor->button_menu.in_use |= key == KEY_BUTTON;
        compositor->page++;
        return NO_KEY;
    }
    key =
        button_menu_take_key(&compositor->button_menu, view, compositor->extent, compositor_is_small(compositor), key);
    if (means_go_on(view, key)) /* The game takes only a space, and the server's own pages only Enter. */
        return view->layout == LAYOUT_MENU ? KEY_ENTER : ' ';
    if (key != ' ')
        return key;
    return turn_menu_page(compositor, view, notice) ? NO_KEY : key;
}
