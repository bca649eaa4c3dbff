#include "tests/bench/keyload/screen.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

void screen_init(struct screen *s)
{
    *s = (struct screen){.bottom = ROWS - 1, .last = ' '};
    memset(s->cell, ' ', sizeof s->cell);
}

/* Scrolls rows top..s->bottom up by n, or down if n is negative. */
static void screen_scroll(struct screen *s, int top, int n)
{
    int height = s->bottom - top + 1;

    if (height <= 0)
        return;
    int gone = clamp(abs(n), 0, height), kept = height - gone;
    char *base = (char *)s->cell + top * COLS;
    if (n > 0) {
        memmove(base, base + gone * COLS, (size_t)kept * COLS);
        memset(base + kept * COLS, ' ', (size_t)gone * COLS);
    } else {
        memmove(base + gone * COLS, base, (size_t)kept * COLS);
        memset(base, ' ', (size_t)gone * COLS);
    }
}

static void screen_line_feed(struct screen *s)
{
    if (s->y == s->bottom)
        screen_scroll(s, s->top, 1);
    else if (s->y < ROWS - 1)
        s->y++;
}

static void screen_put(struct screen *s, char glyph)
{
    if (s->x == COLS) {
        s->x = 0;
        screen_line_feed(s);
    }
    s->last = glyph;
    s->cell[s->y][s->x++] = glyph;
}

static void screen_move(struct screen *s, int y, int x)
{
    s->y = clamp(y, 0, ROWS - 1);
    s->x = clamp(x, 0, COLS - 1);
}

/* ED and EL: mode 0 erases from `at`, 1 up to `at`, 2 all of the area. */
static void erase_area(char *area, int size, int at, int mode)
{
    int from = mode == 0 ? at : 0, to = mode == 1 ? at + 1 : size;

    if (mode <= 2)
        memset(area + from, ' ', (size_t)(to - from));
}

static void screen_csi(struct screen *s, uint8_t final)
{
    int arg = s->param[0], n = arg ? arg : 1;
    int y = s->y, x = clamp(s->x, 0, COLS - 1);
    char *row = s->cell[y];
    size_t span = (size_t)clamp(n, 1, COLS - x), rest = (size_t)(COLS - x) - span;

    switch (final) {
    case 'H':
    case 'f':
        screen_move(s, n - 1, s->param[1] - 1);
        break;
    case 'A':
        screen_move(s, y - n, x);
        break;
    case 'B':
        screen_move(s, y + n, x);
        break;
    case 'C':
        screen_move(s, y, x + n);
        break;
    case 'D':
        screen_move(s, y, x - n);
        break;
    case 'E':
        screen_move(s, y + n, 0);
        break;
    case 'F':
        screen_move(s, y - n, 0);
        break;
    case 'G':
        screen_move(s, y, n - 1);
        break;
    case 'd':
        screen_move(s, n - 1, x);
        break;
    case 'J':
        erase_area((char *)s->cell, ROWS * COLS, y * COLS + x, arg);
        break;
    case 'K':
        erase_area(row, COLS, x, arg);
        break;
    case 'X':
        memset(row + x, ' ', span);
        break;
    case 'L':
        screen_scroll(s, y, -n);
        break;
    case 'M':
        screen_scroll(s, y, n);
        break;
    case 'S':
        screen_scroll(s, s->top, n);
        break;
    case 'T':
        screen_scroll(s, s->top, -n);
        break;
    case '@':
        memmove(row + x + span, row + x, rest);
        memset(row + x, ' ', span);
        break;
    case 'P':
        memmove(row + x, row + x + span, rest);
        memset(row + x + rest, ' ', span);
        break;
    case 'b':
        while (n--)
            screen_put(s, s->last);
        break;
    case 'r':
        s->top = clamp(n - 1, 0, ROWS - 1);
        s->bottom = clamp((s->param[1] ? s->param[1] : ROWS) - 1, s->top, ROWS - 1);
        screen_move(s, 0, 0);
        break;
    case 'h':
        if (arg == 1049) /* the alternate screen starts blank */
            memset(s->cell, ' ', sizeof s->cell);
        break;
    default:
        break;
    }
}

static void screen_escape(struct screen *s, uint8_t c)
{
    s->state = IN_TEXT;
    switch (c) {
    case '[':
        s->state = IN_CSI;
        s->param_index = 0;
        memset(s->param, 0, sizeof s->param);
        break;
    case ']':
        s->state = IN_OSC;
        break;
    case '(':
    case ')':
    case '%':
        s->state = IN_CHARSET;
        break;
    case '7':
        s->saved_y = s->y;
        s->saved_x = s->x;
        break;
    case '8':
        screen_move(s, s->saved_y, s->saved_x);
        break;
    case 'D':
        screen_line_feed(s);
        break;
    case 'c':
        screen_init(s);
        break;
    case 'M':
        if (s->y == s->top)
            screen_scroll(s, s->top, -1);
        else
            screen_move(s, s->y - 1, s->x);
        break;
    default:
        break;
    }
}

void screen_feed(struct screen *s, uint8_t c)
{
    if (c == '\033') {
        s->state = IN_ESC;
        return;
    }
    switch (s->state) {
    case IN_ESC:
        screen_escape(s, c);
        break;
    case IN_CHARSET:
        s->state = IN_TEXT;
        break;
    case IN_OSC:
        if (c == '\a')
            s->state = IN_TEXT;
        break;
    case IN_CSI:
        if (isdigit(c)) {
            int *param = &s->param[s->param_index];
            *param = clamp(*param * 10 + (c - '0'), 0, 9999);
        } else if (c == ';') {
            s->param_index = clamp(s->param_index + 1, 0, MAX_PARAMS - 1);
        } else if (c >= '@') {
            s->state = IN_TEXT;
            screen_csi(s, c);
        }
        break;
    case IN_TEXT:
        if (c >= ' ' && c < 0x7f)
            screen_put(s, (char)c);
        else if (c >= 0xc0)
            screen_put(s, '~'); /* one cell per UTF-8 character */
        else if (c == '\r')
            s->x = 0;
        else if (c == '\n')
            screen_line_feed(s);
        else if (c == '\b')
            screen_move(s, s->y, clamp(s->x, 0, COLS - 1) - 1);
        else if (c == '\t')
            screen_move(s, s->y, (s->x | 7) + 1);
        break;
    }
}

bool screen_shows(const struct screen *s, const char *text)
{
    return memmem(s->cell, sizeof s->cell, text, strlen(text)) != NULL;
}

char screen_at(const struct screen *s, int y, int x)
{
    return y >= 0 && y < ROWS && x >= 0 && x < COLS ? s->cell[y][x] : ' ';
}

bool cursor_follows(const struct screen *s, const char *text)
{
    size_t n = strlen(text);

    return (size_t)s->x >= n && memcmp(s->cell[s->y] + s->x - n, text, n) == 0;
}

bool cursor_on_hero(const struct screen *s)
{
    return screen_at(s, s->y, s->x) == '@';
}
bool at_more_prompt(const struct screen *s)
{
    return cursor_follows(s, "--More--");
}

bool game_is_over(const struct screen *s)
{
    return screen_shows(s, "PEACE") || screen_shows(s, "[Press return");
}
