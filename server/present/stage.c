#include "server/present/stage.h"

#include "server/present/sheet.h"
#include "server/present/window.h"

bool stage_is_small(const struct stage *stage)
{
    return stage->extent.y < SCREEN_ROWS || stage->extent.x < SCREEN_TEXT_WIDTH;
}

void stage_turn(struct stage *stage, const struct view *view)
{
    stage->page = 0;
    stage->minimap = false;
    picker_turn(&stage->picker, view);
}

static bool is_sheet(const struct stage *stage, const struct view *view)
{
    return view->layout == LAYOUT_MENU || (stage_is_small(stage) && view->layout >= LAYOUT_LIST);
}

static struct sheet sheet_for(const struct stage *stage, const struct view *view, const char *notice)
{
    return (struct sheet){view, notice, stage->extent, stage->page, picker_menu_selection(&stage->picker, view)};
}

/* In whichever half the cursor is not, and clear of the message and the status. */
static void draw_notice(const struct stage *stage, const char *notice, struct screen *screen)
{
    struct point cursor = screen->cursor;
    int y = cursor.y > 0 && cursor.y < stage->extent.y / 2 ? stage->extent.y * 3 / 4 - 1 : stage->extent.y / 6;

    screen_print_folded(screen, y, MIN(stage->extent.x, SCREEN_TEXT_WIDTH), STYLE_STANDOUT, notice);
    screen->cursor = cursor;
}

const struct screen *stage_compose(struct stage *stage, const struct view *view, const char *notice,
                                   struct screen *scratch, uint32_t *rows)
{
    bool small = stage_is_small(stage), picking = picker_is_open(&stage->picker, view);
    bool composed = small || picking || notice[0] || view->layout == LAYOUT_MENU;
    struct sheet sheet;

    if (composed || stage->was_composed)
        *rows = SCREEN_ALL_ROWS;
    stage->was_composed = composed;
    if (!composed)
        return &view->screen;
    *scratch = view->screen;
    sheet = sheet_for(stage, view, notice);
    if (is_sheet(stage, view))
        sheet_draw(&sheet, scratch);
    else if (small && (stage->minimap || view->layout == LAYOUT_CHART))
        window_draw_minimap(view, stage->extent, scratch);
    else if (small)
        window_draw(view, stage->extent, &stage->corner, scratch);
    if (notice[0] && !is_sheet(stage, view))
        draw_notice(stage, notice, scratch);
    if (picking)
        picker_draw(&stage->picker, view, stage->extent, small, scratch);
    return scratch;
}

/* A page is read to its end before it is put away. A menu's pages go round. */
static bool turns_page(struct stage *stage, const struct view *view, const char *notice, int key)
{
    struct sheet sheet = sheet_for(stage, view, notice);
    bool reading = view->wait == WAIT_PAGE && (key == ' ' || key == KEY_ENTER);
    int pages;

    if (!reading && (key != ' ' || view->prompt != PROMPT_CHOICE))
        return false;
    pages = sheet_page_count(&sheet);
    if (pages == 1 || (reading && stage->page >= pages - 1))
        return false;
    stage->page = (stage->page + 1) % pages;
    return true;
}

int stage_take(struct stage *stage, const struct view *view, const char *notice, int key)
{
    if (stage->minimap) {
        stage->minimap = false;
        return NO_KEY;
    }
    key = picker_take(&stage->picker, view, stage->extent, stage_is_small(stage), key);
    return key != NO_KEY && is_sheet(stage, view) && turns_page(stage, view, notice, key & ~KEY_CHOSEN) ? NO_KEY : key;
}
