#include "server/present/side_panel.h"

#include <stdio.h>
#include <string.h>

enum { LEFT = SCREEN_COLUMNS / 2, WIDTH = SCREEN_TEXT_WIDTH - LEFT };

struct rows {
    int first, count;
};

/* Above the question, which has the cursor. */
static struct rows longest_free_run(const struct screen *screen)
{
    struct rows longest = {0}, run = {0};
    char text[SCREEN_COLUMNS + 1];

    for (int y = 0; y < screen->cursor.y; y++) {
        screen_row_text(screen, y, text);
        run = strlen(text) < LEFT - 1 ? (struct rows){run.first, run.count + 1} : (struct rows){y + 1, 0};
        if (run.count > longest.count)
            longest = run;
    }
    return longest;
}

static int count_lines_with_gaps(const struct entries *entries)
{
    int lines = 0;

    FOR_EACH_ENTRY (entry, entries)
        lines += text_count_lines(entry->text, WIDTH) + (entry->key == ENTRY_HEADING && lines > 0);
    return lines;
}

/* Returns the row after it. */
static int draw_entry(const struct entry *entry, int y, struct screen *screen)
{
    char text[WIDTH + 1];

    for (const char *rest = entry->text; *rest; y++) {
        struct text_line line = text_take_line(&rest, WIDTH);

        snprintf(text, sizeof text, "%.*s", line.length, line.start);
        screen_print(screen, y, LEFT, entry->key == ENTRY_HEADING ? ROLE_HEADING : ROLE_TEXT, text);
    }
    return y;
}

void side_panel_draw(const struct entries *entries, struct screen *screen)
{
    struct rows rows = longest_free_run(screen);
    struct point cursor = screen->cursor;
    bool has_gaps = count_lines_with_gaps(entries) <= rows.count;
    int y = rows.first;

    FOR_EACH_ENTRY (entry, entries) {
        bool is_heading = entry->key == ENTRY_HEADING;
        const struct entry *next = entries_next(entries, entry);
        int needed =
            text_count_lines(entry->text, WIDTH) + (is_heading && next ? text_count_lines(next->text, WIDTH) : 0);

        if (is_heading && has_gaps && y > rows.first)
            y++;
        if (y + needed > rows.first + rows.count)
            break;
        y = draw_entry(entry, y, screen);
    }
    screen->cursor = cursor;
}
