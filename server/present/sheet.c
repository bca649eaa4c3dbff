#include "server/present/sheet.h"

#include "protocol/text.h"
#include <stdio.h>
#include <string.h>

enum { NARROW = 20 };

struct layout_pass {
    const struct sheet *sheet;
    bool with_art;
    struct screen *screen; /* NULL while measuring. */
    int first, rows;       /* The lines to draw. */
    int lines, selected_line, widest_art;
};

static void add_line(struct layout_pass *pass, int indent, uint8_t style, const char *text, int length)
{
    char line[SCREEN_COLUMNS + 1];
    int y = pass->lines++ - pass->first;

    if (!pass->screen || y < 0 || y >= pass->rows)
        return;
    snprintf(line, sizeof line, "%.*s", length, text);
    screen_print(pass->screen, y, indent, style, line);
}

static void add_folded(struct layout_pass *pass, int hang, uint8_t style, const char *text)
{
    int indent = 0;

    do {
        int length = text_line_length(text, MIN(pass->sheet->extent.x, SCREEN_TEXT_WIDTH) - indent);

        add_line(pass, indent, style, text, length);
        text += length + strspn(text + length, " ");
        indent = hang;
    } while (*text != '\0');
}

static void add_choice(struct layout_pass *pass, const struct entry *entry, bool selected)
{
    char text[ENTRY_TEXT_SIZE + 2 * KEY_NAME_SIZE], name[KEY_NAME_SIZE];

    if (selected)
        pass->selected_line = pass->lines;
    snprintf(text, sizeof text, "%c%s) %s", selected ? '>' : ' ',
             entry->key == '\n' ? "Enter" : text_key_name(entry->key, name), entry->text);
    add_folded(pass, 4, selected ? STYLE_STANDOUT : ROLE_TEXT, text);
}

static void run_pass(struct layout_pass *pass)
{
    static const uint8_t styles[] = {
        [ENTRY_HEADING] = ROLE_HEADING, [ENTRY_HIGHLIGHT] = STYLE_STANDOUT, [ENTRY_ART] = ROLE_HEADING};
    const struct view *view = pass->sheet->view;
    int choice = 0;

    pass->lines = 0;
    FOR_EACH_ENTRY (entry, &view->entries) {
        bool listed = view->layout != LAYOUT_MENU || entry->key == ENTRY_HIGHLIGHT;

        if (entry->key == ENTRY_ART)
            pass->widest_art = MAX(pass->widest_art, (int)strlen(entry->text));
        if (entry_is_choice(entry))
            add_choice(pass, entry, choice++ == pass->sheet->selected);
        else if (entry->key != ENTRY_ART || pass->with_art)
            add_folded(pass, listed ? 3 : 0, styles[entry->key], entry->text);
    }
}

static void word_question(const struct view *view, char text[static VIEW_TOP_LINE_SIZE])
{
    view_top_line(view, text);
    if (text[0] == '\0' && view->wait == WAIT_PAGE)
        text_copy(text, VIEW_TOP_LINE_SIZE, VIEW_PRESS_SPACE);
}

/* Settles whether there is art, and how many rows a page has. */
static struct layout_pass measure(const struct sheet *sheet)
{
    struct layout_pass footer = {.sheet = sheet}, pass = {.sheet = sheet, .with_art = true};
    char question[VIEW_TOP_LINE_SIZE];

    word_question(sheet->view, question);
    add_folded(&footer, 0, ROLE_TEXT, question);
    if (sheet->notice[0])
        add_folded(&footer, 0, ROLE_TEXT, sheet->notice);
    pass.rows = MAX(sheet->extent.y - footer.lines - 1, 1);
    run_pass(&pass);
    if (pass.widest_art > 0 && (pass.widest_art > sheet->extent.x || pass.lines > pass.rows)) {
        pass.with_art = false;
        run_pass(&pass);
    }
    return pass;
}

static int count_pages(const struct layout_pass *pass)
{
    return MAX((pass->lines + pass->rows - 1) / pass->rows, 1);
}

int sheet_page_count(const struct sheet *sheet)
{
    struct layout_pass pass = measure(sheet);

    return count_pages(&pass);
}

void sheet_draw(const struct sheet *sheet, struct screen *screen)
{
    struct layout_pass pass = measure(sheet);
    int pages = count_pages(&pass), width = MIN(sheet->extent.x, SCREEN_TEXT_WIDTH), y;
    int page = sheet->selected >= 0 ? pass.selected_line / pass.rows : MIN(sheet->page, pages - 1);
    char question[VIEW_TOP_LINE_SIZE];

    screen_clear(screen);
    pass.screen = screen;
    pass.first = page * pass.rows;
    run_pass(&pass);
    y = MIN(pass.lines - pass.first, pass.rows);
    if (page < pages - 1)
        screen_print(screen, y, 0, ROLE_HEADING,
                     sheet->selected >= 0 ? "--More below--"
                     : width < NARROW     ? "--More: Space--"
                                          : "--Space for more--");
    y++;
    if (sheet->notice[0])
        y = screen_print_folded(screen, y, width, STYLE_STANDOUT, sheet->notice);
    word_question(sheet->view, question);
    if (page == pages - 1 || sheet->view->wait != WAIT_PAGE)
        screen_print_folded(screen, y, width, ROLE_TEXT, question);
}
