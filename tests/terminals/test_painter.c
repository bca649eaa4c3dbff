/* For each encoding: an emulator that shows the old screen, fed the difference, shows the new one. */
#include "protocol/common.h"
#include "protocol/terminal/painter.h"
#include "protocol/terminal/terminfo.h"
#include "protocol/text.h"
#include "protocol/view/glyph.h"
#include "protocol/wire.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/unit.h"
#include "tests/terminals/terminal_model.h"
#include <glob.h>
#include <iconv.h>
#include <vterm.h>

enum { BAUD = 9600 };

struct subject {
    const char *name, *model; /* No model means libvterm. */
    bool reverse, color;
};

struct bench {
    const struct subject *subject;
    struct paint_setup setup;
    struct painter painter;
    struct screen screen;
    struct terminal_model *model;
    VTerm *vterm;
    uint64_t random;
};

struct seen {
    uint32_t character;
    bool reverse;
    int color;
};

static int below(struct bench *bench, int range)
{
    return (int)seeded_below(&bench->random, range);
}

static void put_map(struct bench *bench, int y, int x, char glyph)
{
    screen_put(&bench->screen, (struct point){y, x}, (struct cell){glyph, glyph_role(glyph)});
}

static void draw_room(struct bench *bench, int top, int left, int height, int width)
{
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            put_map(bench, top + y, left + x, y == 0 || y == height - 1 ? '-' : x == 0 || x == width - 1 ? '|' : '.');
}

/* Edges are where painters go wrong, so they come up often. */
static struct point pick_point(struct bench *bench)
{
    struct point extent = paint_extent(&bench->setup);

    return (struct point){below(bench, 4) ? below(bench, SCREEN_ROWS) : below(bench, 2) * (extent.y - 1),
                          below(bench, 4) ? below(bench, SCREEN_COLUMNS) : below(bench, 2) * (extent.x - 1)};
}

static void scribble(struct bench *bench, struct point at, int count)
{
    uint8_t style = below(bench, 2) * STYLE_STANDOUT + below(bench, 2) * ROLE_HEADING;

    for (; count > 0 && at.x < SCREEN_COLUMNS; count--, at.x++)
        screen_put(&bench->screen, at, (struct cell){below(bench, 4) ? (char)(' ' + below(bench, 95)) : ' ', style});
}

static void change(struct bench *bench)
{
    static const char things[] = " .#+%^@*!?:)]=/,AZ";
    struct point at = below(bench, 2) ? pick_point(bench) : bench->screen.cursor;
    int kind = below(bench, 40);

    if (kind == 0)
        screen_clear(&bench->screen);
    else if (kind == 1)
        for (int y = 0; y < SCREEN_ROWS; y++)
            scribble(bench, (struct point){y, 0}, SCREEN_COLUMNS);
    else if (kind < 6)
        screen_clear_row(&bench->screen, at.y, at.x);
    else if (kind < 10)
        draw_room(bench, at.y, at.x, 3 + below(bench, 6), 3 + below(bench, 24));
    else if (kind < 18)
        scribble(bench, at, below(bench, SCREEN_COLUMNS));
    else
        put_map(bench, at.y + below(bench, 3) - 1, at.x + below(bench, 7) - 3, things[below(bench, sizeof things - 1)]);
}

static void feed_code_page(VTerm *vterm, char *bytes, size_t size)
{
    char converted[PAINT_MAX_SIZE], *end = converted;
    size_t room = sizeof converted;
    iconv_t converter = iconv_open("UTF-8", "CP437");

    assert_int_equal(iconv(converter, &bytes, &size, &end, &room), 0);
    iconv_close(converter);
    vterm_input_write(vterm, converted, (size_t)(end - converted));
}

static void feed(struct bench *bench, const struct wire *wire)
{
    const char *fault = NULL;

    assert_false(wire->failed);
    assert_null(memchr(wire->out, '\n', wire->used));
    if (bench->model)
        fault = terminal_model_feed(bench->model, wire->out, wire->used);
    if (fault)
        fail_msg("%s: %s", bench->subject->name, fault);
    else if (bench->vterm && bench->setup.walls == WALLS_CP437)
        feed_code_page(bench->vterm, (char *)wire->out, wire->used);
    else if (bench->vterm)
        vterm_input_write(bench->vterm, (const char *)wire->out, wire->used);
}

static size_t paint(struct bench *bench)
{
    uint8_t bytes[PAINT_MAX_SIZE];
    struct wire wire = wire_writer(bytes, sizeof bytes);

    painter_paint(&bench->painter, &bench->screen, bench->screen.changed_rows, &wire);
    bench->screen.changed_rows = 0;
    feed(bench, &wire);
    return wire.used;
}

static struct seen see(const struct bench *bench, int y, int x)
{
    VTermScreenCell cell;

    if (bench->model) {
        int packed = terminal_model_cell(bench->model, y, x);

        return (struct seen){packed % MODEL_REVERSE, packed & MODEL_REVERSE, packed / MODEL_COLOR};
    }
    vterm_screen_get_cell(vterm_obtain_screen(bench->vterm), (VTermPos){y, x}, &cell);
    return (struct seen){cell.chars[0] ? cell.chars[0] : ' ', cell.attrs.reverse,
                         VTERM_COLOR_IS_DEFAULT_FG(&cell.fg) ? 0 : cell.fg.indexed.idx};
}

static int see_cursor(const struct bench *bench)
{
    VTermPos at;

    if (bench->model)
        return terminal_model_cursor(bench->model);
    vterm_state_get_cursorpos(vterm_obtain_state(bench->vterm), &at);
    return at.row * bench->setup.columns + at.col;
}

static bool looks_like(const struct bench *bench, uint32_t character, struct cell cell)
{
    static const char missing[] = "\"`{}~", stand_ins[] = "''()-";
    const char *lack = strchr(missing, cell.glyph);

    if (bench->setup.terminal->petscii && lack)
        return character == (uint32_t)stand_ins[lack - missing];
    if (bench->vterm && bench->setup.walls != WALLS_ASCII && (cell.style & STYLE_ROLE) == ROLE_WALL)
        return cell.glyph == '|' ? character == 0x2502 : character >= 0x2500 && character <= 0x2518;
    return character == (uint32_t)cell.glyph;
}

static int color_of(struct cell cell, const char *terminal)
{
    static const struct {
        const char *glyphs; /* A heading counts as ~. */
        int on_dark, midtone, cautious;
    } colors[] = {{"AZ", 1, 1, 1}, {"%:", 2, 28, 5},  {"+", 3, 130, 0}, {"*,~", 3, 130, 5},
                  {"^", 5, 5, 1},  {"!?=/", 5, 5, 5}, {")]", 6, 30, 5}};
    enum role role = cell.style & STYLE_ROLE;

    for (int i = 0; i < COUNT_OF(colors) && role != ROLE_TEXT; i++) {
        if (!strchr(colors[i].glyphs, role == ROLE_HEADING ? '~' : cell.glyph))
            continue;
        if (strstr("xterm-256color putty", terminal))
            return colors[i].midtone;
        return strstr("ansi screen", terminal) ? colors[i].cautious : colors[i].on_dark;
    }
    return 0;
}

static void check_cell(const struct bench *bench, int y, int x)
{
    const struct paint_setup *setup = &bench->setup;
    bool spared = x == setup->columns - 1 && (y == setup->rows - 1 || setup->terminal->petscii);
    struct cell cell = spared ? BLANK_CELL : screen_get(&bench->screen, (struct point){y, x});
    struct seen seen = see(bench, y, x);
    bool reverse = cell.style & STYLE_STANDOUT && bench->subject->reverse, inked = cell.glyph != ' ' || reverse;

    if (!looks_like(bench, seen.character, cell) || seen.reverse != reverse ||
        (inked &&
         seen.color != (bench->subject->color && !setup->monochrome ? color_of(cell, bench->subject->name) : 0)))
        fail_msg("%s, %dx%d: row %d, column %d shows U+%04X (reverse %d, color %d) for '%c' in style %d",
                 bench->subject->name, setup->columns, setup->rows, y, x, seen.character, seen.reverse, seen.color,
                 cell.glyph, cell.style);
}

static void check(const struct bench *bench)
{
    struct point extent = paint_extent(&bench->setup), cursor = bench->screen.cursor;

    for (int y = 0; y < bench->setup.rows; y++)
        for (int x = 0; x < bench->setup.columns; x++)
            check_cell(bench, y, x);
    assert_int_equal(see_cursor(bench),
                     MIN(cursor.y, extent.y - 1) * bench->setup.columns + MIN(cursor.x, extent.x - 1));
}

static void set_up(struct bench *bench, const struct subject *subject, struct paint_setup setup)
{
    static const char junk[] = "\033[7;31mWhat was here before";

    *bench = (struct bench){.subject = subject, .setup = setup, .random = bench->random};
    screen_clear(&bench->screen);
    painter_reset(&bench->painter, setup);
    if (subject->model) {
        bench->model = terminal_model_new(subject->model, setup.columns, setup.rows);
        return;
    }
    bench->vterm = vterm_new(setup.rows, setup.columns);
    vterm_set_utf8(bench->vterm, 1);
    vterm_screen_reset(vterm_obtain_screen(bench->vterm), 1);
    vterm_input_write(bench->vterm, junk, sizeof junk - 1);
}

static void tear_down(struct bench *bench)
{
    free(bench->model);
    if (bench->vterm)
        vterm_free(bench->vterm);
}

static void check_exit(struct bench *bench)
{
    uint8_t bytes[PAINT_MAX_SIZE];
    struct wire wire = wire_writer(bytes, sizeof bytes);

    painter_finish(&bench->painter, &wire);
    wire_put(&wire, "?", 1);
    feed(bench, &wire);
    screen_clear(&bench->screen);
    screen_print(&bench->screen, 0, 0, ROLE_TEXT, "?");
    check(bench);
}

static void exercise(const struct subject *subject, const struct terminal *terminal)
{
    static const struct point sizes[] = {{24, 80}, {25, 40}, {30, 100}, {6, 16}, {24, 79}};
    int frames = getenv("ROGUED_TEST_FULL") ? 2000 : 30;
    struct bench bench = {0};

    for (int round = 0; round < COUNT_OF(sizes) * WALLS_COUNT; round++) {
        struct point size =
            round < WALLS_COUNT ? (struct point){terminal->rows, terminal->columns} : sizes[round % COUNT_OF(sizes)];

        set_up(&bench, subject, (struct paint_setup){terminal, size.x, size.y, round % 4 == 3, round % WALLS_COUNT});
        for (int frame = 0; frame < frames; frame++) {
            for (int changes = below(&bench, 8); changes > 0; changes--)
                change(&bench);
            if (below(&bench, 2))
                bench.screen.cursor = pick_point(&bench);
            paint(&bench);
            check(&bench);
            bench.screen.changed_rows = SCREEN_ALL_ROWS;
            assert_int_equal(paint(&bench), 0);
        }
        check_exit(&bench);
        tear_down(&bench);
    }
}

TEST(built_in_terminals_show_each_new_screen)
{
    exercise(&(struct subject){"ansi", NULL, true, true}, &terminal_ansi);
    exercise(&(struct subject){"ansi-bbs", NULL, true, true}, &terminal_bbs);
    exercise(&(struct subject){"petscii40", "petscii", true, true}, &terminal_petscii40);
    exercise(&(struct subject){"petscii80", "petscii", true, true}, &terminal_petscii80);
}

TEST(terminfo_terminals_show_each_new_screen)
{
    static const struct subject subjects[] = {
        {"xterm-256color", NULL, true, true}, {"linux", NULL, true, true},   {"screen", NULL, true, true},
        {"putty", NULL, true, true},          {"vt100", NULL, true, false},  {"vt220", NULL, true, false},
        {"vt52", "vt52", false, false},       {"wy50", "wy50", true, false}, {"adm3a", "adm3a", false, false},
        {"wy60", "wy60", true, false},
    };

    for (int i = 0; i < COUNT_OF(subjects); i++) {
        struct terminal terminal = {0};

        text_copy(terminal.name, sizeof terminal.name, subjects[i].name);
        assert_true(terminfo_read(&terminal, BAUD));
        exercise(&subjects[i], &terminal);
    }
}

TEST(line_walls_have_corners_even_beside_someone_in_a_door)
{
    static const struct subject subject = {"ansi", NULL, true, true};
    struct bench bench = {0};

    set_up(&bench, &subject, (struct paint_setup){&terminal_ansi, 80, 24, false, WALLS_UTF8});
    draw_room(&bench, 2, 10, 5, 8);
    put_map(&bench, 2, 11, '@');
    put_map(&bench, 5, 17, 'B');
    put_map(&bench, 6, 11, '+');
    put_map(&bench, 5, 12, 'K');
    paint(&bench);
    assert_int_equal(see(&bench, 2, 10).character, 0x250c);
    assert_int_equal(see(&bench, 2, 12).character, 0x2500);
    assert_int_equal(see(&bench, 2, 17).character, 0x2510);
    assert_int_equal(see(&bench, 6, 10).character, 0x2514);
    assert_int_equal(see(&bench, 6, 12).character, 0x2500);
    assert_int_equal(see(&bench, 6, 17).character, 0x2518);
    tear_down(&bench);
}

/* A client may give any of these names, and no emulator is at hand for most. */
TEST(every_terminfo_entry_paints_without_overflow_or_telnet_commands)
{
    struct bench bench = {.setup = {&terminal_ansi, 80, 24, false, WALLS_ASCII}};
    uint8_t bytes[PAINT_MAX_SIZE];
    int painted = 0;
    glob_t found;

    screen_clear(&bench.screen);
    for (int i = 0; i < 60; i++)
        change(&bench);
    assert_int_equal(glob("/{lib,usr/share}/terminfo/?/*", GLOB_BRACE, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        struct wire wire = wire_writer(bytes, sizeof bytes);
        struct terminal terminal = {0};

        text_copy(terminal.name, sizeof terminal.name, strrchr(found.gl_pathv[i], '/') + 1);
        if (!terminfo_read(&terminal, BAUD) || !terminal_has_screen(&terminal))
            continue;
        bench.setup.terminal = &terminal;
        painter_reset(&bench.painter, bench.setup);
        painter_paint(&bench.painter, &bench.screen, SCREEN_ALL_ROWS, &wire);
        if (wire.failed || memchr(bytes, UINT8_MAX, wire.used))
            fail_msg("%s", terminal.name);
        painted++;
    }
    assert_true(painted > 1000);
    globfree(&found);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(built_in_terminals_show_each_new_screen),
        cmocka_unit_test(terminfo_terminals_show_each_new_screen),
        cmocka_unit_test(line_walls_have_corners_even_beside_someone_in_a_door),
        cmocka_unit_test(every_terminfo_entry_paints_without_overflow_or_telnet_commands),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
