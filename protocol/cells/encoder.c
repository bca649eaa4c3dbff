#include "protocol/cells/encoder.h"

#include "protocol/text.h"
#include "protocol/wire.h"
#include <assert.h>
#include <string.h>

enum { SOUND_SHIFT = 2, SHORTEST_REPEAT = 4 };
enum { SOUND_EVENTS = EVENT_HIT | EVENT_HURT | EVENT_GOLD | EVENT_STAIRS | EVENT_DEATH };

#define ASSERT_SAME(ours, theirs) static_assert((int)(ours) == (int)(theirs), #ours " is fixed by the protocol")
ASSERT_SAME(CELLS_ROWS, SCREEN_ROWS);
ASSERT_SAME(CELLS_COLUMNS, SCREEN_COLUMNS);
ASSERT_SAME(CELLS_ROLE_MASK, STYLE_ROLE);
ASSERT_SAME(CELLS_STANDOUT, STYLE_STANDOUT);
ASSERT_SAME(CELLS_ROLE_TEXT, ROLE_TEXT);
ASSERT_SAME(CELLS_ROLE_WALL, ROLE_WALL);
ASSERT_SAME(CELLS_ROLE_FLOOR, ROLE_FLOOR);
ASSERT_SAME(CELLS_ROLE_PASSAGE, ROLE_PASSAGE);
ASSERT_SAME(CELLS_ROLE_DOOR, ROLE_DOOR);
ASSERT_SAME(CELLS_ROLE_STAIRS, ROLE_STAIRS);
ASSERT_SAME(CELLS_ROLE_TRAP, ROLE_TRAP);
ASSERT_SAME(CELLS_ROLE_HERO, ROLE_HERO);
ASSERT_SAME(CELLS_ROLE_MONSTER, ROLE_MONSTER);
ASSERT_SAME(CELLS_ROLE_GOLD, ROLE_GOLD);
ASSERT_SAME(CELLS_ROLE_FOOD, ROLE_FOOD);
ASSERT_SAME(CELLS_ROLE_MAGIC, ROLE_MAGIC);
ASSERT_SAME(CELLS_ROLE_GEAR, ROLE_GEAR);
ASSERT_SAME(CELLS_ROLE_AMULET, ROLE_AMULET);
ASSERT_SAME(CELLS_ROLE_BOLT, ROLE_BOLT);
ASSERT_SAME(CELLS_ROLE_HEADING, ROLE_HEADING);
ASSERT_SAME(CELLS_WAIT_COUNT, WAIT_NOTHING + 1);
ASSERT_SAME(CELLS_PROMPT_COUNT, PROMPT_SECRET + 1);
ASSERT_SAME(CELLS_SOUND_HIT, EVENT_HIT >> SOUND_SHIFT);
ASSERT_SAME(CELLS_SOUND_HURT, EVENT_HURT >> SOUND_SHIFT);
ASSERT_SAME(CELLS_SOUND_GOLD, EVENT_GOLD >> SOUND_SHIFT);
ASSERT_SAME(CELLS_SOUND_STAIRS, EVENT_STAIRS >> SOUND_SHIFT);
ASSERT_SAME(CELLS_SOUND_DEATH, EVENT_DEATH >> SOUND_SHIFT);

/* Where, and in which style, the client would draw the next glyph. */
struct pen {
    struct wire *wire;
    int y, x;
    uint8_t style;
};

static void put(struct wire *wire, uint8_t byte)
{
    wire_put(wire, &byte, 1);
}

static void put_text(struct wire *wire, const char *text, size_t most)
{
    char clean[CELLS_TEXT_MAX + 1];

    text_sanitize(clean, most + 1, text, strlen(text));
    put(wire, strlen(clean));
    wire_put(wire, clean, strlen(clean));
}

static void move(struct pen *pen, int y, int x)
{
    int down = y - pen->y, right = x - pen->x;

    if (down < -CELLS_NUDGE_UP || down > CELLS_NUDGE_DOWN || right < -CELLS_NUDGE_LEFT || right > CELLS_NUDGE_RIGHT) {
        put(pen->wire, CELLS_OP_MOVE + y);
        put(pen->wire, x);
    } else if (down != 0 || right != 0) {
        put(pen->wire, CELLS_OP_NUDGE + 8 * (down + CELLS_NUDGE_UP) + right + CELLS_NUDGE_LEFT);
    }
    pen->y = y;
    pen->x = x;
}

/* Its index among the cells that have a byte of their own, or -1. */
static int find_map_cell(struct cell cell)
{
    for (int i = 0; CELLS_MAP_GLYPHS[i] != '\0'; i++)
        if (cell.glyph == CELLS_MAP_GLYPHS[i] && cell.style == CELLS_MAP_STYLES[i])
            return i;
    return -1;
}

/* Draws the first of the `left` cells that remain in a row, and its repeats if that saves bytes. Returns how many. */
static int draw(struct pen *pen, const struct cell *shown, const struct cell *latest, int left)
{
    int alike = 1, needed = 1, map_index = find_map_cell(*latest);

    for (; alike < left && cell_equal(latest[alike], *latest); alike++) {
        if (!cell_equal(shown[alike], *latest))
            needed = alike + 1;
    }
    if (alike == left && cell_equal(*latest, BLANK_CELL)) {
        put(pen->wire, CELLS_OP_ERASE);
        return left;
    }
    if (needed < SHORTEST_REPEAT && map_index >= 0) {
        put(pen->wire, CELLS_OP_MAP + map_index);
        pen->x++;
        return 1;
    }
    if (pen->style != latest->style)
        put(pen->wire, CELLS_OP_STYLE + (latest->style & (STYLE_ROLE | STYLE_STANDOUT)));
    pen->style = latest->style;
    if (needed >= SHORTEST_REPEAT) {
        put(pen->wire, CELLS_OP_REPEAT);
        put(pen->wire, needed);
    } else {
        needed = 1;
    }
    put(pen->wire, latest->glyph);
    pen->x += needed;
    return needed;
}

static void draw_row(struct pen *pen, int y, const struct cell *shown, const struct cell *latest)
{
    for (int x = 0; x < SCREEN_COLUMNS;) {
        if (cell_equal(shown[x], latest[x])) {
            x++;
        } else {
            move(pen, y, x);
            x += draw(pen, shown + x, latest + x, SCREEN_COLUMNS - x);
        }
    }
}

void cells_encode_greeting(struct wire *wire)
{
    wire_put(wire, CELLS_MAGIC, CELLS_MAGIC_LENGTH);
    put(wire, CELLS_VERSION);
}

void cells_encode_frame(struct wire *wire, struct screen *shown, const struct cells_frame *frame)
{
    const struct screen *latest = frame->latest;
    uint32_t rows = frame->repaint ? SCREEN_ALL_ROWS : frame->rows & SCREEN_ALL_ROWS;
    unsigned sounds = (frame->events & SOUND_EVENTS) >> SOUND_SHIFT;

    if (frame->repaint) {
        put(wire, CELLS_OP_CLEAR);
        screen_clear(shown);
    }

    struct pen pen = {wire, shown->cursor.y, shown->cursor.x, ROLE_TEXT};

    for (uint32_t rest = rows; rest != 0; rest &= rest - 1) {
        int y = __builtin_ctz(rest);

        draw_row(&pen, y, shown->cells[y], latest->cells[y]);
    }
    screen_copy_rows(shown, latest, rows);
    if (screen_contains(latest->cursor))
        shown->cursor = latest->cursor;
    move(&pen, shown->cursor.y, shown->cursor.x);
    if (sounds != 0) {
        put(wire, CELLS_OP_SOUNDS);
        put(wire, sounds);
    }
    put(wire, CELLS_OP_END + 8 * frame->wait + frame->prompt);
}

void cells_encode_record(struct wire *wire, enum cells_record kind, const void *bytes, size_t size)
{
    size = MIN(size, CELLS_RECORD_MAX);
    put(wire, CELLS_OP_RECORD);
    put(wire, kind);
    put(wire, size);
    wire_put(wire, bytes, size);
}

void cells_encode_play_key(struct wire *wire, const char *play_key)
{
    put(wire, CELLS_OP_PLAY_KEY);
    put_text(wire, play_key, CELLS_PLAY_KEY_MAX);
}

void cells_encode_pong(struct wire *wire)
{
    put(wire, CELLS_OP_PONG);
}

void cells_encode_goodbye(struct wire *wire, enum cells_goodbye reason, const char *text)
{
    put(wire, CELLS_OP_GOODBYE);
    put(wire, reason);
    put_text(wire, text ? text : "", CELLS_TEXT_MAX);
}
