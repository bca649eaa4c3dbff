#include "protocol/view/screen.h"

#include "protocol/text.h"
#include "protocol/wire.h"
#include <assert.h>
#include <string.h>

enum { LAST_STYLE = (STYLE_VARIANT_COUNT << STYLE_VARIANT_SHIFT) - 1 };

static_assert(ROLE_COUNT == STYLE_ROLE + 1, "there is no room for another role: add a variant of one");
static_assert(LAST_STYLE <= UINT8_MAX, "a style is one byte");
static_assert(SCREEN_ROWS == 24 && SCREEN_COLUMNS == 80 && sizeof(struct cell) == 2 &&
                  offsetof(struct cell, style) == 1,
              "a stored row is 80 pairs of glyph and style");

void screen_clear(struct screen *screen)
{
    for (int y = 0; y < SCREEN_ROWS; y++)
        screen_clear_row(screen, y, 0);
    screen->cursor = (struct point){0, 0};
}

void screen_clear_row(struct screen *screen, int y, int from_x)
{
    for (int x = from_x; x < SCREEN_COLUMNS; x++)
        screen->cells[y][x] = BLANK_CELL;
    screen->changed_rows |= 1U << y;
}

void screen_copy_rows(struct screen *to, const struct screen *from, uint32_t rows)
{
    to->changed_rows |= rows;
    for (; rows != 0; rows &= rows - 1) {
        int y = __builtin_ctz(rows);

        memcpy(to->cells[y], from->cells[y], sizeof to->cells[y]);
    }
}

static void print_span(struct screen *screen, int y, int x, uint8_t style, const char *text, int length)
{
    if (y >= SCREEN_ROWS)
        return;
    for (int i = 0; i < length && x < SCREEN_COLUMNS; i++)
        screen->cells[y][x++] = (struct cell){text[i], style};
    screen->changed_rows |= 1U << y;
    screen->cursor = (struct point){y, MIN(x, SCREEN_COLUMNS - 1)};
}

void screen_print(struct screen *screen, int y, int x, uint8_t style, const char *text)
{
    print_span(screen, y, x, style, text, (int)strlen(text));
}

int screen_print_folded(struct screen *screen, int y, int width, uint8_t style, const char *text)
{
    for (bool more = true; more && y < SCREEN_ROWS; y++) {
        struct text_line line = text_take_line(&text, width);

        screen_clear_row(screen, y, line.length);
        print_span(screen, y, 0, style, line.start, line.length);
        more = *text != '\0';
    }
    return y;
}

void screen_row_text(const struct screen *screen, int y, char text[static SCREEN_COLUMNS + 1])
{
    int end = SCREEN_COLUMNS;

    while (end > 0 && screen->cells[y][end - 1].glyph == ' ')
        end--;
    for (int x = 0; x < end; x++)
        text[x] = screen->cells[y][x].glyph;
    text[end] = '\0';
}

void point_transfer(struct wire *wire, struct point *point)
{
    WIRE_NUMBER(wire, point->y, 0, SCREEN_ROWS - 1);
    WIRE_NUMBER(wire, point->x, 0, SCREEN_COLUMNS - 1);
}

/* Without branches, so that it compiles to a few vector instructions: it runs on every frame. */
static bool row_is_valid(const struct cell *row)
{
    uint8_t faults = 0;

    for (int x = 0; x < SCREEN_COLUMNS; x++)
        faults |= ((uint8_t)(row[x].glyph - ' ') > '~' - ' ') | (row[x].style > LAST_STYLE);
    return faults == 0;
}

void screen_transfer(struct wire *wire, struct screen *screen, uint32_t rows)
{
    point_transfer(wire, &screen->cursor);
    WIRE_NUMBER(wire, rows, 0, SCREEN_ALL_ROWS);
    for (; rows != 0; rows &= rows - 1) {
        int y = __builtin_ctz(rows);

        wire_bytes(wire, screen->cells[y], sizeof screen->cells[y]);
        if (wire->out)
            continue;
        screen->changed_rows |= 1U << y;
        if (!row_is_valid(screen->cells[y])) {
            screen_clear_row(screen, y, 0);
            wire->failed = true;
        }
    }
}
