#include "server/present/list_layout.h"

#include "protocol/text.h"
#include <stdio.h>
#include <string.h>

enum { CHOICE_INDENT = 4, LIST_INDENT = 3 }; /* The indent of an entry's later lines. */

struct layout_pass {
    const struct list_layout *layout;
    bool with_art;
    struct screen *screen; /* NULL while measuring. */
    struct arrangement *arrangement;
    struct area drawn; /* Of the entry being added. */
    int first, rows;   /* The lines to draw. */
    int lines, selected_line, widest_art;
};

static int text_width(const struct list_layout *layout)
{
    return MIN(layout->extent.x, SCREEN_TEXT_WIDTH);
}

static void add_line(struct layout_pass *pass, int indent, uint8_t style, struct text_line line)
{
    char text[SCREEN_COLUMNS + 1];
    int y = pass->lines++ - pass->first;

    if (!pass->screen || y < 0 || y >= pass->rows)
        return;
    snprintf(text, sizeof text, "%.*s", line.length, line.start);
    screen_print(pass->screen, y, indent, style, text);
    if (pass->drawn.rows == 0)
        pass->drawn.top = (int8_t)y;
    pass->drawn.rows++;
    pass->drawn.columns = (int8_t)MAX(pass->drawn.columns, indent + line.length);
}

static void add_folded(struct layout_pass *pass, int later_indent, uint8_t style, const char *text)
{
    int indent = 0;

    do {
        add_line(pass, indent, style, text_take_line(&text, text_width(pass->layout) - indent));
        indent = later_indent;
    } while (*text != '\0');
}

static void add_choice(struct layout_pass *pass, const struct entry *entry, bool selected)
{
    char text[ENTRY_TEXT_SIZE + 2 * KEY_NAME_SIZE], name[KEY_NAME_SIZE];

    if (selected)
        pass->selected_line = pass->lines;
    snprintf(text, sizeof text, "%c%s) %s", selected ? '>' : ' ', entry_key_name(entry, name), entry->text);
    add_folded(pass, CHOICE_INDENT, selected ? STYLE_STANDOUT : ROLE_TEXT, text);
}

static void run_pass(struct layout_pass *pass)
{
    static const uint8_t styles[] = {
        [ENTRY_HEADING] = ROLE_HEADING, [ENTRY_HIGHLIGHT] = STYLE_STANDOUT, [ENTRY_ART] = ROLE_HEADING};
    const struct view *view = pass->layout->view;
    int choice = 0;

    pass->lines = 0;
    FOR_EACH_ENTRY (entry, &view->entries) {
        bool listed = view->layout != LAYOUT_MENU || entry->key == ENTRY_HIGHLIGHT;
        bool selected = entry_is_choice(entry) && choice == pass->layout->selected;

        pass->drawn = NOWHERE;
        if (entry->key == ENTRY_ART)
            pass->widest_art = MAX(pass->widest_art, (int)strlen(entry->text));
        if (entry_is_choice(entry))
            add_choice(pass, entry, selected);
        else if (entry->key != ENTRY_ART || pass->with_art)
            add_folded(pass, listed ? LIST_INDENT : 0, styles[entry->key], entry->text);
        arrangement_add(pass->arrangement, (struct placed_entry){entry->key, pass->drawn, entry->text}, selected);
        choice += entry_is_choice(entry);
    }
}

static void format_question(const struct view *view, char text[static VIEW_TOP_LINE_SIZE])
{
    view_top_line(view, text);
    if (text[0] == '\0' && view->wait == WAIT_PAGE)
        text_copy(text, VIEW_TOP_LINE_SIZE, VIEW_PRESS_SPACE);
}

static const char *more_label(const struct list_layout *layout)
{
    enum { NARROW = 20 };

    if (layout->selected >= 0)
        return "--More below--";
    return text_width(layout) < NARROW ? "--More: Space--" : "--Space for more--";
}

/* Decides whether the art fits, and how many rows a page has. */
static struct layout_pass measure(const struct list_layout *layout)
{
    struct layout_pass footer = {.layout = layout}, pass = {.layout = layout, .with_art = true};
    char question[VIEW_TOP_LINE_SIZE];

    format_question(layout->view, question);
    add_folded(&footer, 0, ROLE_TEXT, question);
    if (layout->notice[0])
        add_folded(&footer, 0, ROLE_TEXT, layout->notice);
    pass.rows = MAX(layout->extent.y - footer.lines - 1, 1);
    run_pass(&pass);
    if (pass.widest_art > 0 && (pass.widest_art > layout->extent.x || pass.lines > pass.rows)) {
        pass.with_art = false;
        run_pass(&pass);
    }
    return pass;
}

static int count_pages(const struct layout_pass *pass)
{
    return MAX((pass->lines + pass->rows - 1) / pass->rows, 1);
}

int list_layout_page_count(const struct list_layout *layout)
{
    struct layout_pass pass = measure(layout);

    return count_pages(&pass);
}

void list_layout_draw(const struct list_layout *layout, struct screen *screen, struct arrangement *arrangement)
{
    struct layout_pass pass = measure(layout);
    int pages = count_pages(&pass), width = text_width(layout), y;
    int page = layout->selected >= 0 ? pass.selected_line / pass.rows : MIN(layout->page, pages - 1);
    char question[VIEW_TOP_LINE_SIZE];

    screen_clear(screen);
    pass.screen = screen;
    pass.arrangement = arrangement;
    pass.first = page * pass.rows;
    run_pass(&pass);
    y = MIN(pass.lines - pass.first, pass.rows);
    if (page < pages - 1)
        screen_print(screen, y, 0, ROLE_HEADING, more_label(layout));
    if (pages > 1 && layout->view->prompt == PROMPT_CHOICE) {
        struct area label = {(int8_t)y, 0, page < pages - 1, (int8_t)strlen(more_label(layout))};

        arrangement_add(arrangement, (struct placed_entry){' ', label, "Turn the page"}, false);
    }
    y++;
    if (layout->notice[0])
        y = screen_print_folded(screen, y, width, STYLE_STANDOUT, layout->notice);
    format_question(layout->view, question);
    if (page == pages - 1 || layout->view->wait != WAIT_PAGE)
        screen_print_folded(screen, y, width, ROLE_TEXT, question);
}
