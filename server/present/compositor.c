#include "server/present/compositor.h"

#include "protocol/view/glyph.h"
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

/* Where the game has drawn its own list, only it knows the places. */
static void arrange_as_drawn(const struct view *view, struct arrangement *arrangement)
{
    if (!arrangement)
        return;
    if (view->layout == LAYOUT_MAP || view->layout == LAYOUT_CHART)
        arrangement->dungeon = (struct area){MAP_TOP, 0, MAP_BOTTOM - MAP_TOP + 1, SCREEN_COLUMNS};
    FOR_EACH_ENTRY (entry, &view->entries)
        arrangement_add(arrangement, (struct placed_entry){entry->key, NOWHERE, entry->text}, false);
}

/* Anywhere will do, unless a slip of the finger would lose the page's other choices. */
static void offer_to_go_on(const struct view *view, struct point extent, struct point cursor,
                           struct arrangement *arrangement)
{
    struct placed_entry entry = {' ', {0, 0, extent.y, extent.x}, view->wait == WAIT_MORE ? VIEW_MORE : "Go on"};

    if (!arrangement || (view->wait != WAIT_MORE && view->wait != WAIT_PAGE))
        return;
    FOR_EACH_ENTRY (other, &view->entries)
        if (entry_is_choice(other))
            entry.area = (struct area){cursor.y, 0, 1, extent.x};
    arrangement_add(arrangement, entry, false);
}

static void draw_fitted(struct compositor *compositor, const struct view *view, const char *notice,
                        struct screen *screen, struct arrangement *arrangement)
{
    struct list_layout list_layout = list_layout_for(compositor, view, notice);
    struct area dungeon = NOWHERE;

    if (is_list_layout(compositor, view)) {
        list_layout_draw(&list_layout, screen, arrangement);
        return;
    }
    arrange_as_drawn(view, arrangement);
    if (!compositor_is_small(compositor))
        return;
    if (compositor->minimap || view->layout == LAYOUT_CHART)
        window_draw_minimap(view, compositor->extent, screen);
    else
        dungeon = window_draw(view, compositor->extent, &compositor->corner, screen);
    if (arrangement)
        arrangement->dungeon = dungeon;
}

const struct screen *compositor_compose(struct compositor *compositor, const struct view *view, const char *notice,
                                        struct screen *scratch, uint32_t *rows, struct arrangement *arrangement)
{
    bool small = compositor_is_small(compositor), menu_open = button_menu_is_open(&compositor->button_menu, view);
    bool composed = small || menu_open || notice[0] || view->layout == LAYOUT_MENU;

    if (composed || compositor->was_composed)
        *rows = SCREEN_ALL_ROWS;
    compositor->was_composed = composed;
    arrangement_clear(arrangement);
    if (!composed) {
        arrange_as_drawn(view, arrangement);
        offer_to_go_on(view, compositor->extent, view->screen.cursor, arrangement);
        return &view->screen;
    }
    *scratch = view->screen;
    draw_fitted(compositor, view, notice, scratch, arrangement);
    offer_to_go_on(view, compositor->extent, scratch->cursor, arrangement);
    if (menu_open)
        button_menu_draw(&compositor->button_menu, view, compositor->extent, small, scratch, arrangement);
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

int compositor_take_choice(struct compositor *compositor, const struct view *view, const char *notice, int key)
{
    if (button_menu_is_open(&compositor->button_menu, view))
        return button_menu_choose(&compositor->button_menu, view, key);
    return compositor_take_key(compositor, view, notice, key);
}

void compositor_put_away(struct compositor *compositor)
{
    compositor->minimap = false;
    button_menu_close(&compositor->button_menu);
}
