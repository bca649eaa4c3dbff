#include "clients/mega65/screens/page_text.h"

#include "clients/mega65/line.h"
#include "clients/mega65/view.h"
#include <string.h>

enum { PRESS_SPACE_LENGTH = sizeof "--Press space to continue--" - 1, HELP_KEY_WIDTH = 4 };

/* An item is known by the first of these words in its name: later ones may be what the player has called it. */
static const struct item {
    const char *word;
    char glyph;
    uint8_t style;
} items[] = {{"Amulet", ',', CELLS_ROLE_AMULET},   {"scroll", '?', CELLS_ROLE_AMULET},
             {"potion", '!', CELLS_ROLE_MAGIC},    {"ring mail", ']', CELLS_ROLE_DOOR},
             {"mail", ']', CELLS_ROLE_DOOR},       {"armor", ']', CELLS_ROLE_DOOR},
             {"ring", '=', CELLS_ROLE_TRAP},       {"wand", '/', CELLS_ROLE_BOLT},
             {"staff", '/', CELLS_ROLE_BOLT},      {"food", ':', CELLS_ROLE_FOOD},
             {"slime-mold", ':', CELLS_ROLE_FOOD}, {"mace", ')', STYLE_PLAIN},
             {"sword", ')', STYLE_PLAIN},          {"bow", ')', STYLE_PLAIN},
             {"arrow", ')', STYLE_PLAIN},          {"dagger", ')', STYLE_PLAIN},
             {"dart", ')', STYLE_PLAIN},           {"shuriken", ')', STYLE_PLAIN},
             {"spear", ')', STYLE_PLAIN},          {"", ' ', STYLE_PLAIN}};

uint8_t page_text_left, page_text_end_row, page_text_ends[CELLS_ROWS];
uint8_t page_text_aside_top, page_text_aside_end;
bool page_text_is_over_map;
char page_text_item_glyph;

static char text[CELLS_COLUMNS + 1];

static bool has_aside(uint8_t y)
{
    const uint8_t *glyphs = view_cells.glyphs[y] + PAGE_TEXT_ASIDE - 2;

    return view.layout.shows == SHOWS_PAGE && !view.layout.has_menu && y < view_cells.row &&
           view.entries.widths[y] < PAGE_TEXT_ASIDE - 1 && glyphs[0] == ' ' && glyphs[1] == ' ' && glyphs[2] != ' ';
}

void page_text_measure(void)
{
    register const uint8_t *glyphs;
    uint8_t y, end, rows = CELLS_ROWS;

    /* A list may lie over the map. Then it ends with its prompt, and starts in the same column. */
    page_text_left = page_text_end_row = page_text_aside_top = page_text_aside_end = 0;
    if (view.layout.shows == SHOWS_LIST && view_cells.wait == WAITS_FOR_PAGE &&
        view_cells.column >= PRESS_SPACE_LENGTH) {
        page_text_left = view_cells.column - PRESS_SPACE_LENGTH;
        rows = view_cells.row + 1;
    }
    page_text_is_over_map = rows != CELLS_ROWS;
    memset(page_text_ends, 0, sizeof page_text_ends);
    for (y = 0; y != rows; ++y) {
        glyphs = view_cells.glyphs[y];
        end = CELLS_COLUMNS;
        if (has_aside(y)) {
            if (page_text_aside_end == 0)
                page_text_aside_top = y;
            page_text_aside_end = y + 1;
            end = PAGE_TEXT_ASIDE;
        }
        while (end != page_text_left && glyphs[end - 1] == ' ')
            --end;
        /* The notice may be on one of the list's empty rows. */
        if (end == page_text_left || (page_text_is_over_map && view_cells.styles[y][end - 1] & CELLS_STANDOUT))
            continue;
        page_text_ends[y] = end;
        page_text_end_row = y + 1;
    }
}

bool page_text_is_item(uint8_t y)
{
    return view.layout.shows == SHOWS_LIST && page_text_ends[y] > page_text_left + 1 &&
           view_cells.glyphs[y][page_text_left + 1] == ')';
}

/* The last of `items` if there is none. */
static const struct item *find_item(void)
{
    register const struct item *item = items + sizeof items / sizeof items[0] - 1;
    register const char *word;

    for (word = text + 1; *word != '\0' && view.layout.shows == SHOWS_LIST; ++word) {
        if (word[-1] != ' ')
            continue;
        for (item = items; item->glyph != ' '; ++item) {
            if (*word == *item->word && strncmp(word, item->word, strlen(item->word)) == 0)
                return item;
        }
    }
    return item;
}

/* How much of the text is a key, as in "a) ". */
static uint8_t measure_key(uint8_t y)
{
    const char *bracket = strstr(text, ") ");

    if (!bracket || view.layout.shows == SHOWS_HELP || (view.entries.kinds[y] != ROW_CHOICE && bracket != text + 1))
        return 0;
    return bracket + 1 - text;
}

/* Colours what the server left plain. */
static void add_colored(uint8_t y, uint8_t first, uint8_t end)
{
    const uint8_t *styles = view_cells.styles[y] + first;
    const struct item *item;
    uint8_t length = end - first, key_length, plain, x, glyph;

    memcpy(text, view_cells.glyphs[y] + first, length);
    text[length] = '\0';
    key_length = first == PAGE_TEXT_ASIDE ? 0 : measure_key(y);
    item = find_item();
    page_text_item_glyph = item->glyph;
    plain = item->style;
    for (x = 0; x != length; ++x) {
        glyph = text[x];
        line_style = styles[x];
        if (line_style & CELLS_STANDOUT)
            line_style = STYLE_HEADING | CELLS_STANDOUT;
        else if (line_style != STYLE_PLAIN)
            line_style = STYLE_HEADING;
        else if (y == view_cells.row)
            line_style = view.layout.shows == SHOWS_LIST ? STYLE_HEADING : STYLE_BRIGHT;
        else if (x < key_length || (view.layout.shows == SHOWS_HELP && x % PAGE_TEXT_ASIDE < HELP_KEY_WIDTH))
            line_style = STYLE_KEY;
        else
            line_style = glyph >= '0' && glyph <= '9' && plain == STYLE_PLAIN ? STYLE_GOOD : plain;
        line_add_glyph(glyph);
    }
}

void page_text_add(uint8_t y, uint8_t bar_end)
{
    uint8_t end = page_text_ends[y];
    bool is_typing = y == view_cells.row && view_cells.prompt >= ASKS_FOR_TEXT && !view.layout.has_menu;

    if (is_typing && view_cells.column > end)
        end = view_cells.column;
    if (end > page_text_left)
        add_colored(y, page_text_left, end);
    if (line_style & CELLS_STANDOUT && line_column < bar_end && !view.layout.has_menu)
        line_tab(bar_end);
    if (is_typing) {
        line_style = STYLE_HEADING;
        line_add_glyph('_');
    }
}

void page_text_add_aside(uint8_t y)
{
    add_colored(y, PAGE_TEXT_ASIDE, CELLS_COLUMNS - 1);
}
