#include "protocol/terminal/painter.h"

#include "protocol/common.h"
#include "protocol/terminal/spans.h"
#include "protocol/wire.h"
#include <stdlib.h>
#include <string.h>
#include <unibilium.h>

enum { PEN_COLOR = COLOR_COUNT - 1, PEN_STANDOUT = COLOR_COUNT, NO_WAY = 1 << 20 };

/* The ground and the hero stay plain, so that a step costs no change of color. */
static const uint8_t palette[ROLE_COUNT] = {
    [ROLE_DOOR] = COLOR_YELLOW,   [ROLE_STAIRS] = COLOR_GREEN,   [ROLE_TRAP] = COLOR_MAGENTA,
    [ROLE_MONSTER] = COLOR_RED,   [ROLE_GOLD] = COLOR_YELLOW,    [ROLE_FOOD] = COLOR_GREEN,
    [ROLE_MAGIC] = COLOR_MAGENTA, [ROLE_GEAR] = COLOR_CYAN,      [ROLE_AMULET] = COLOR_YELLOW,
    [ROLE_BOLT] = COLOR_CYAN,     [ROLE_HEADING] = COLOR_YELLOW,
};

static const uint8_t cautious_palette[ROLE_COUNT] = {
    [ROLE_STAIRS] = COLOR_MAGENTA,  [ROLE_TRAP] = COLOR_RED,       [ROLE_MONSTER] = COLOR_RED,
    [ROLE_GOLD] = COLOR_MAGENTA,    [ROLE_FOOD] = COLOR_MAGENTA,   [ROLE_MAGIC] = COLOR_MAGENTA,
    [ROLE_GEAR] = COLOR_MAGENTA,    [ROLE_AMULET] = COLOR_MAGENTA, [ROLE_BOLT] = COLOR_RED,
    [ROLE_HEADING] = COLOR_MAGENTA,
};

struct point paint_extent(const struct paint_setup *setup)
{
    return (struct point){MIN(setup->rows, SCREEN_ROWS),
                          MIN(setup->columns - setup->terminal->avoid_last_column, SCREEN_COLUMNS)};
}

void painter_reset(struct painter *painter, struct paint_setup setup)
{
    painter->setup = setup;
    painter->setup.monochrome |= setup.terminal->colors[COLOR_RED].length == 0;
    if (!setup.terminal->ansi)
        painter->setup.walls = WALLS_ASCII;
    painter->fresh = true;
}

static int cost(const struct sequence *sequence, int times)
{
    return times == 0 ? 0 : sequence->length == 0 ? NO_WAY : times * (sequence->length + sequence->padding);
}

static void send(struct wire *out, const struct sequence *sequence, int times)
{
    static const char padding[UINT8_MAX];

    for (; times > 0; times--) {
        wire_put(out, sequence->bytes, sequence->length);
        wire_put(out, padding, sequence->padding);
    }
}

static struct sequence expand(const struct pattern *pattern, int first, int second)
{
    unibi_var_t parameters[9] = {unibi_var_from_num(first), unibi_var_from_num(second)};
    struct sequence sequence = {.padding = pattern->padding};
    size_t length = unibi_run(pattern->text, parameters, sequence.bytes, sizeof sequence.bytes);

    sequence.length = length <= sizeof sequence.bytes ? length : 0;
    return sequence;
}

static void set_pen(struct painter *painter, uint8_t pen, struct wire *out)
{
    const struct terminal *terminal = painter->setup.terminal;
    bool ends_color = painter->pen & PEN_COLOR && !(pen & PEN_COLOR);

    if ((painter->pen & ~pen & PEN_STANDOUT) || (ends_color && terminal->colors[COLOR_PLAIN].length == 0)) {
        send(out, &terminal->plain, 1);
        painter->pen = 0;
    }
    if (pen & ~painter->pen & PEN_STANDOUT)
        send(out, &terminal->standout, 1);
    if ((pen ^ painter->pen) & PEN_COLOR)
        send(out, &terminal->colors[pen & PEN_COLOR], 1);
    painter->pen = pen;
}

static void print(struct painter *painter, struct cell cell, struct wire *out)
{
    struct point *cursor = &painter->shown.cursor;

    /* A blank looks the same in any color. */
    set_pen(painter, cell_equal(cell, BLANK_CELL) ? painter->pen & PEN_COLOR : cell.style, out);
    if (cell.glyph < WALL_PIECE_END) {
        const char *text = walls_text(painter->setup.walls, cell.glyph);

        wire_put(out, text, strlen(text));
    } else {
        wire_put(out, &(uint8_t){terminal_glyph(painter->setup.terminal, cell.glyph)}, 1);
    }
    painter->shown.cells[cursor->y][cursor->x++] = cell;
    /* Terminals disagree about where the cursor goes from the last column. */
    painter->cursor_known = cursor->x < painter->setup.columns;
}

/* Whether the cursor can get there by printing again, a byte each, what is already shown. */
static bool can_retype(const struct painter *painter, struct point from, int to_x)
{
    for (int x = from.x; x < to_x; x++) {
        struct cell cell = painter->shown.cells[from.y][x];

        if (cell.glyph < WALL_PIECE_END ||
            (cell.style != painter->pen && (!cell_equal(cell, BLANK_CELL) || painter->pen & PEN_STANDOUT)))
            return false;
    }
    return true;
}

/* Steps from `from` to `to`. With no `out`, only says what that would cost. */
static int walk(struct painter *painter, struct point from, struct point to, struct wire *out)
{
    const struct terminal *terminal = painter->setup.terminal;
    const struct sequence *vertical = to.y < from.y ? &terminal->up : &terminal->down;
    struct sequence across = to.x < from.x ? terminal->left : terminal->right;
    int rows = abs(to.y - from.y), steps = abs(to.x - from.x);
    bool retype = false;

    if (to.x > from.x + 1) {
        struct sequence leap = expand(&terminal->right_by, steps, 0);

        if (cost(&leap, 1) < cost(&across, steps)) {
            across = leap;
            steps = 1;
        }
    }
    if (to.x > from.x && to.x - from.x < cost(&across, steps))
        retype = can_retype(painter, (struct point){to.y, from.x}, to.x);
    if (out) {
        send(out, vertical, rows);
        painter->shown.cursor = (struct point){to.y, from.x};
        for (int x = from.x; retype && x < to.x; x++)
            print(painter, painter->shown.cells[to.y][x], out);
        send(out, &across, retype ? 0 : steps);
    }
    return cost(vertical, rows) + (retype ? to.x - from.x : cost(&across, steps));
}

/* Uses the cheapest of a cursor address and single steps from: the cursor, the start of a later row, or home. */
static void move(struct painter *painter, struct point to, struct wire *out)
{
    enum { SHORTEST_ADDRESS = 4 };
    const struct terminal *terminal = painter->setup.terminal;
    struct point from = painter->shown.cursor, origin = {0, 0}, margin = {to.y, 0};
    int walking = NO_WAY, returning = NO_WAY, homing = NO_WAY, least;
    struct sequence address = {0};

    if (painter->cursor_known && point_equal(from, to))
        return;
    if (terminal->standout_smears)
        set_pen(painter, painter->pen & PEN_COLOR, out);
    if (painter->cursor_known)
        walking = walk(painter, from, to, NULL);
    if (walking > SHORTEST_ADDRESS) {
        address = expand(&terminal->address, to.y, to.x);
        if (address.length == 0 || point_equal(to, origin))
            homing = cost(&terminal->home, 1) + walk(painter, origin, to, NULL);
        if (address.length == 0 && painter->cursor_known && to.y > from.y && !(painter->pen & PEN_STANDOUT))
            returning = cost(&terminal->next_line, to.y - from.y) + walk(painter, margin, to, NULL);
    }
    least = MIN(MIN(walking, returning), homing);
    if (least >= NO_WAY || least > cost(&address, 1)) {
        send(out, &address, 1);
    } else if (least == walking) {
        walk(painter, from, to, out);
    } else if (least == returning) {
        send(out, &terminal->next_line, to.y - from.y);
        walk(painter, margin, to, out);
    } else {
        send(out, &terminal->home, 1);
        walk(painter, origin, to, out);
    }
    painter->shown.cursor = to;
    painter->cursor_known = true;
}

/* The cell as this terminal is to show it. */
static inline struct cell translate(const struct paint_setup *setup, const struct screen *screen, int y, int x)
{
    struct cell cell = screen->cells[y][x];
    bool standout = cell.style & STYLE_STANDOUT && setup->terminal->standout.length > 0;
    enum role role = cell.style & STYLE_ROLE;
    const uint8_t *colors = setup->terminal->palette == PALETTE_CAUTIOUS ? cautious_palette : palette;

    if (cell_equal(cell, BLANK_CELL)) /* Most are. */
        return cell;
    if (role == ROLE_WALL && setup->walls != WALLS_ASCII)
        cell.glyph = (char)walls_piece(screen, y, x);
    cell.style = (setup->monochrome || (cell.glyph == ' ' && !standout) ? COLOR_PLAIN : colors[role]) |
                 (standout ? PEN_STANDOUT : 0);
    return cell;
}

/* Writing the very last cell would scroll many terminals. */
static int row_width(const struct paint_setup *setup, int y)
{
    return MIN(paint_extent(setup).x, setup->columns - (y == setup->rows - 1));
}

static void paint_row(struct painter *painter, const struct screen *screen, int y, struct wire *out)
{
    const struct sequence *clear_line = &painter->setup.terminal->clear_line;
    const struct cell *shown = painter->shown.cells[y];
    int width = row_width(&painter->setup, y), end = 0, stale = 0;
    struct cell wanted[SCREEN_COLUMNS];
    bool wipe;

    for (int x = 0; x < width; x++) {
        wanted[x] = translate(&painter->setup, screen, y, x);
        end = cell_equal(wanted[x], BLANK_CELL) ? end : x + 1;
    }
    for (int x = end; x < width; x++)
        stale += !cell_equal(shown[x], BLANK_CELL);
    wipe = stale > cost(clear_line, 1);
    for (int x = 0; x < width; x++) {
        if (cell_equal(shown[x], wanted[x]))
            continue;
        move(painter, (struct point){y, x}, out);
        if (wipe && x >= end) {
            set_pen(painter, painter->pen & PEN_COLOR, out);
            send(out, clear_line, 1);
            screen_clear_row(&painter->shown, y, x);
            return;
        }
        print(painter, wanted[x], out);
    }
}

/* Whether more cells must be erased than could be kept. */
static bool is_mostly_stale(const struct painter *painter, const struct screen *screen)
{
    struct point extent = paint_extent(&painter->setup);
    int balance = 0;

    for (int y = 0; y < extent.y; y++)
        for (int x = 0; x < extent.x; x++) {
            struct cell shown = painter->shown.cells[y][x];

            if (shown.glyph == ' ')
                continue;
            if (screen->cells[y][x].glyph == ' ')
                balance++;
            else if (cell_equal(shown, translate(&painter->setup, screen, y, x)))
                balance--;
        }
    return balance > cost(&painter->setup.terminal->clear, 2);
}

static void clear(struct painter *painter, struct wire *out)
{
    const struct terminal *terminal = painter->setup.terminal;

    send(out, &terminal->setup, painter->fresh);
    send(out, &terminal->plain, painter->fresh || painter->pen != 0);
    send(out, &terminal->clear, 1);
    screen_clear(&painter->shown);
    painter->pen = 0;
    painter->cursor_known = true;
    painter->fresh = false;
}

/* On a blank terminal, the message and then the map. Returns the rows that are left to paint. */
static uint32_t paint_in_spans(struct painter *painter, const struct screen *screen, struct wire *out)
{
    struct spans spans;

    paint_row(painter, screen, 0, out);
    spans_find(&spans, screen, paint_extent(&painter->setup));
    while (spans.count > 0) {
        struct span span = spans_take_nearest(&spans, painter->shown.cursor);

        move(painter, (struct point){span.y, span.x}, out);
        for (int x = span.x; x < span.end_x; x++)
            print(painter, translate(&painter->setup, screen, span.y, x), out);
    }
    return SCREEN_ALL_ROWS & ~(spans.rows | 1U);
}

void painter_paint(struct painter *painter, const struct screen *screen, uint32_t rows, struct wire *out)
{
    struct point extent = paint_extent(&painter->setup), at = painter->shown.cursor;

    if (painter->setup.walls != WALLS_ASCII) /* A corner depends on the rows above and below. */
        rows |= rows << 1 | rows >> 1;
    if (painter->fresh || (__builtin_popcount(rows) > SCREEN_ROWS / 2 && is_mostly_stale(painter, screen))) {
        clear(painter, out);
        rows = painter->setup.terminal->petscii ? paint_in_spans(painter, screen, out) : SCREEN_ALL_ROWS;
    } else if (painter->cursor_known && at.x < row_width(&painter->setup, at.y)) {
        /* The cursor is where the hero was, so that cell costs no move now. */
        struct cell cell = translate(&painter->setup, screen, at.y, at.x);

        if (!cell_equal(cell, painter->shown.cells[at.y][at.x]))
            print(painter, cell, out);
    }
    for (rows &= (1U << extent.y) - 1; rows != 0; rows &= rows - 1)
        paint_row(painter, screen, __builtin_ctz(rows), out);
    move(painter, (struct point){MIN(screen->cursor.y, extent.y - 1), MIN(screen->cursor.x, extent.x - 1)}, out);
}

void painter_finish(struct painter *painter, struct wire *out)
{
    if (!painter->fresh)
        clear(painter, out);
}
