/* At every size of screen, what matters is in sight. */
#include "protocol/key.h"
#include "protocol/text.h"
#include "protocol/view/commands.h"
#include "protocol/view/glyph.h"
#include "server/present/compositor.h"
#include "tests/support/unit.h"
#include <stdio.h>
#include <stdlib.h>

enum { PACK_SIZE = 23 };

/* Goes through the sizes from FIRST_EXTENT, and ends on one with no rows. */
#define FIRST_EXTENT ((struct point){FEWEST_ROWS, FEWEST_COLUMNS - 1})
static struct point next_extent(struct point extent)
{
    if (extent.x < SCREEN_COLUMNS)
        return (struct point){extent.y, extent.x + 5};
    return (struct point){extent.y < SCREEN_ROWS ? extent.y + 1 : 0, FIRST_EXTENT.x};
}

struct shown {
    char text[SCREEN_ROWS * (SCREEN_COLUMNS + 1) + 1];
    char at_cursor[SCREEN_COLUMNS + 1]; /* To the end of its row. */
};

static struct shown show(struct compositor *compositor, const struct view *view)
{
    struct screen scratch;
    uint32_t rows = 0;
    const struct screen *screen = compositor_compose(compositor, view, "", &scratch, &rows, NULL);
    struct shown shown = {0};

    for (int y = 0; y < compositor->extent.y; y++) {
        char row[SCREEN_COLUMNS + 1];

        screen_row_text(screen, y, row);
        row[compositor->extent.x] = '\0';
        text_append(shown.text, sizeof shown.text, "%s\n", row);
        if (y == screen->cursor.y && screen->cursor.x < (int)strlen(row))
            text_copy(shown.at_cursor, sizeof shown.at_cursor, row + screen->cursor.x);
    }
    return shown;
}

static void set_scene(struct view *view, struct point hero, enum wait wait, const char *message)
{
    view_clear(view);
    view->wait = wait;
    view->hero = view->screen.cursor = hero;
    view->status = (struct status){26, 12345, 101, 120, 16, 18, 7, 12, 23456, HUNGER_WEAK};
    text_copy(view->message, sizeof view->message, message);
    screen_put(&view->screen, hero, (struct cell){GLYPH_HERO, ROLE_HERO});
}

TEST(the_hero_and_the_hit_points)
{
    struct view view;

    for (struct point extent = FIRST_EXTENT; extent.y > 0; extent = next_extent(extent)) {
        struct compositor compositor = {.extent = extent};

        for (int i = 0; i < 40 && compositor_is_small(&compositor); i++) {
            set_scene(&view, (struct point){MAP_TOP + i * 5 % MAP_BOTTOM, i * 37 % SCREEN_TEXT_WIDTH}, WAIT_COMMAND,
                      i % 2 ? "The hobgoblin misses you twice" : "");
            assert_int_equal(show(&compositor, &view).at_cursor[0], GLYPH_HERO);
            assert_non_null(strstr(show(&compositor, &view).text, "Hp:101(120)"));
            assert_true(extent.x < 20 || strstr(show(&compositor, &view).text, "Weak"));
        }
    }
}

TEST(each_item_that_five_buttons_can_choose)
{
    struct view view;

    set_scene(&view, (struct point){5, 5}, WAIT_ANSWER, "Drop what? (* for a list)");
    view.prompt = PROMPT_CHOICE;
    view.screen.cursor = (struct point){0, 26};
    for (int i = 0; i < PACK_SIZE; i++)
        entries_addf(&view.entries, 'a' + i, "Thing %02d, with a long name", i);
    for (struct point extent = FIRST_EXTENT; extent.y > 0; extent = next_extent(extent)) {
        struct compositor compositor = {.extent = extent, .button_menu.always = true};

        for (int i = 0; i < PACK_SIZE; i++) {
            struct compositor choosing = compositor;
            char label[SCREEN_COLUMNS];
            int way = extent.x >= 2 * (int)sizeof ">Thing 00, with a long name" ? KEY_EAST : KEY_SOUTH;

            snprintf(label, sizeof label, ">Thing %02d", i);
            assert_memory_equal(show(&compositor, &view).at_cursor, label, strlen(label));
            assert_int_equal(compositor_take_key(&choosing, &view, "", KEY_BUTTON), ('a' + i) | KEY_CHOSEN);
            assert_int_equal(compositor_take_key(&compositor, &view, "", way), NO_KEY);
        }
    }
}

TEST(the_end_of_a_list_before_it_is_put_away)
{
    struct view view;

    set_scene(&view, (struct point){5, 5}, WAIT_PAGE, "");
    commands_draw_help(&view, NULL, false);
    for (struct point extent = FIRST_EXTENT; extent.y > 0; extent = next_extent(extent)) {
        struct compositor compositor = {.extent = extent};
        struct shown last;

        do
            last = show(&compositor, &view);
        while (compositor_take_key(&compositor, &view, "", ' ') == NO_KEY);
        assert_true(strstr(last.text, "runs") && strstr(last.text, "continue--"));
    }
}

static void put_map(struct view *view, struct point at, char glyph)
{
    screen_put(&view->screen, at, (struct cell){glyph, glyph_role(glyph)});
}

/* Returns how much of the notice was shown. */
static int check_notice(struct point extent, const struct view *view, const char *notice)
{
    struct compositor compositor = {.extent = extent};
    struct screen scratch, plain;
    const struct screen *noticed;
    uint32_t rows = 0;

    plain = *compositor_compose(&compositor, view, "", &scratch, &rows, NULL);
    noticed = compositor_compose(&compositor, view, notice, &scratch, &rows, NULL);
    for (int y = 0; y < SCREEN_ROWS; y++)
        for (int x = 0; x < SCREEN_COLUMNS; x++) {
            bool near_hero = y > 0 && abs(y - plain.cursor.y) <= 1 && abs(x - plain.cursor.x) <= 1;

            if (plain.cells[y][x].glyph != ' ' || near_hero || y >= extent.y || x >= extent.x)
                assert_true(cell_equal(plain.cells[y][x], noticed->cells[y][x]));
        }
    assert_true(point_equal(plain.cursor, noticed->cursor));
    return compositor.notice_shown;
}

TEST(all_that_a_notice_is_drawn_among)
{
    static const char notice[] = "From the operator: the server will be restarted in five minutes, and every game "
                                 "will be saved before then.";
    unsigned dice = 1;
    struct view view;

    for (struct point extent = FIRST_EXTENT; extent.y > 0; extent = next_extent(extent)) {
        for (int crowd = 0; crowd < 2000; crowd = crowd * 4 + 5) {
            struct point hero = {MAP_TOP + rand_r(&dice) % MAP_BOTTOM, rand_r(&dice) % SCREEN_TEXT_WIDTH};

            set_scene(&view, hero, WAIT_COMMAND, "");
            for (int i = 0; i < crowd; i++)
                put_map(&view, (struct point){MAP_TOP + rand_r(&dice) % MAP_BOTTOM, rand_r(&dice) % SCREEN_COLUMNS},
                        ".#K!"[i % 4]);
            put_map(&view, hero, GLYPH_HERO);
            assert_true(check_notice(extent, &view, notice) > 0);
            text_copy(view.message, sizeof view.message, "The bat hits");
            screen_print(&view.screen, 0, 0, ROLE_TEXT, view.message);
            view.screen.cursor = hero;
            check_notice(extent, &view, notice);
        }
    }
    set_scene(&view, (struct point){2, 5}, WAIT_COMMAND, "");
    assert_int_equal(check_notice((struct point){SCREEN_ROWS, SCREEN_COLUMNS}, &view, notice), strlen(notice));
}

static struct shown open_commands(struct compositor *compositor, const struct view *view)
{
    compositor_view_changed(compositor, view);
    assert_int_equal(compositor_take_key(compositor, view, "", KEY_BUTTON), NO_KEY);
    return show(compositor, view);
}

TEST(the_command_that_suits_the_moment)
{
    struct compositor compositor = {.extent = {SCREEN_ROWS, SCREEN_COLUMNS}};
    struct view view;

    set_scene(&view, (struct point){5, 5}, WAIT_COMMAND, "");
    put_map(&view, (struct point){5, 9}, GLYPH_STAIRS);
    assert_memory_equal(open_commands(&compositor, &view).at_cursor, ">eat", 4);
    put_map(&view, (struct point){5, 6}, 'B');
    assert_string_equal(open_commands(&compositor, &view).at_cursor, ">hit the bat, east");
    assert_non_null(strstr(show(&compositor, &view).text, "@B  %"));
    set_scene(&view, (struct point){5, 9}, WAIT_COMMAND, "");
    open_commands(&compositor, &view);
    assert_int_equal(compositor_take_key(&compositor, &view, "", KEY_BUTTON), '>' | KEY_CHOSEN);
    view.status.depth++;
    assert_memory_equal(open_commands(&compositor, &view).at_cursor, ">eat", 4);
}

TEST(the_hero_while_the_commands_are_open)
{
    struct view view;

    for (struct point extent = FIRST_EXTENT; extent.y > 0; extent = next_extent(extent)) {
        struct compositor compositor = {.extent = extent};

        for (int i = 0; i < 40; i++) {
            set_scene(&view, (struct point){MAP_TOP + i * 5 % MAP_BOTTOM, i * 37 % SCREEN_TEXT_WIDTH}, WAIT_COMMAND,
                      "");
            assert_memory_equal(open_commands(&compositor, &view).at_cursor, ">eat", 4);
            assert_non_null(strchr(show(&compositor, &view).text, GLYPH_HERO));
        }
    }
}

static bool is_on_menu(struct command_menu menu, const struct view *view, int key)
{
    struct entries items = {0};

    command_menu_list(&menu, view, true, &items);
    FOR_EACH_ENTRY (item, &items)
        if (item->key == key)
            return true;
    return false;
}

TEST(every_command_in_some_group)
{
    struct view view;

    set_scene(&view, (struct point){5, 5}, WAIT_COMMAND, "");
    view.status.hunger = HUNGER_NONE;
    for (int i = 0; i < COMMAND_HELP_COUNT; i++) {
        struct command_menu menu = {0};

        while (!is_on_menu(menu, &view, command_help[i].key)) {
            menu.group++;
            assert_true(is_on_menu((struct command_menu){0}, &view, ITEM_TOP + menu.group));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hero_and_the_hit_points),
        cmocka_unit_test(each_item_that_five_buttons_can_choose),
        cmocka_unit_test(the_end_of_a_list_before_it_is_put_away),
        cmocka_unit_test(all_that_a_notice_is_drawn_among),
        cmocka_unit_test(the_command_that_suits_the_moment),
        cmocka_unit_test(the_hero_while_the_commands_are_open),
        cmocka_unit_test(every_command_in_some_group),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
