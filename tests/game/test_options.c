/* Rogue's options, from a ROGUEOPTS string and from the command o. */
#include "game/items/naming.h"
#include "tests/game/scene.h"
#include "tests/support/unit.h"
#include <stdio.h>

static struct options parsed(const char *text)
{
    struct options options = default_options;
    char error[ENTRY_TEXT_SIZE];

    assert_true(options_parse(&options, text, error, sizeof error));
    return options;
}

static bool are_set_to(const struct game *game, const char *text)
{
    struct options expected = parsed(text);

    return options_equal(&game->options, &expected);
}

TEST(each_switch_has_a_name_abbreviations_and_a_negation)
{
    static const char *const words[OPTION_SWITCH_COUNT][4] = {
        {"terse", "t", "noterse", "note"},    {"flush", "f", "noflush", "nof"},
        {"jump", "j", "nojump", "noj"},       {"seefloor", "see", "noseefloor", "nos"},
        {"passgo", "pa", "nopassgo", "nopa"}, {"tombstone", "to", "notombstone", "noto"}};
    char error[ENTRY_TEXT_SIZE];

    for (int option = 0; option < OPTION_SWITCH_COUNT; option++)
        for (int form = 0; form < 4; form++) {
            bool on = form < 2;
            struct options options = default_options;

            memset(options.on, !on, sizeof options.on);
            assert_true(options_parse(&options, words[option][form], error, sizeof error));
            for (int other = 0; other < OPTION_SWITCH_COUNT; other++)
                assert_int_equal(options.on[other], other == option ? on : !on);
        }
}

TEST(values_run_to_the_next_comma)
{
    struct options options = parsed("name=Sir Percival,fr=ugli fruit,inven=sl,jump");

    assert_string_equal(options.name, "Sir Percival");
    assert_string_equal(options.fruit, "ugli fruit");
    assert_int_equal(options.inventory, INVENTORY_SLOW);
    assert_true(options.on[OPTION_JUMP]);
    assert_int_equal(parsed("i=Overwrite").inventory, INVENTORY_OVERWRITE);
    assert_int_equal(parsed("inven=o,inven=c").inventory, INVENTORY_CLEAR);
}

TEST(a_file_name_is_ignored)
{
    struct options options = parsed("file=~/rogue.save");

    assert_true(options_equal(&options, &default_options));
}

TEST(a_wrong_setting_is_named_and_the_others_are_applied)
{
    static const char *const wrong[] = {"jmup",    "terse=yes", "inven=fast", "fruit=", "nofruit",
                                        "flushed", "no",        "class=t j",  "=t"};
    struct options expected = parsed("jump,passgo");
    char text[ENTRY_TEXT_SIZE], error[ENTRY_TEXT_SIZE];

    for (int i = 0; i < COUNT_OF(wrong); i++) {
        struct options options = default_options;

        snprintf(text, sizeof text, "jump,%s,passgo", wrong[i]);
        assert_false(options_parse(&options, text, error, sizeof error));
        assert_non_null(strstr(error, wrong[i]));
        assert_true(options_equal(&options, &expected));
    }
}

TEST(every_wrong_setting_is_named_and_no_text_is_cut)
{
    struct options options = default_options, expected = parsed("flush,jump");
    char error[256];

    assert_false(options_parse(
        &options, "askme,flush,name=Zo\xc3\xab,step jump,fruit=123456789012345678901234567890123456789012345678901",
        error, sizeof error));
    assert_string_equal(error, "\"askme\", \"step\" are not options; \"name=Zo??\" must be ASCII; "
                               "\"fruit=12345678901234567...\" is too long: at most 50 characters are kept");
    assert_true(options_equal(&options, &expected));
}

TEST(the_screen_sets_every_option_and_takes_no_turn)
{
    struct harness harness;
    struct game *game = scene_init(&harness);

    harness_play(&harness, "otTtfTFsAda\rsloe-berry\n");
    assert_true(are_set_to(game, "terse,flush,jump,nosee,passgo,notomb,inven=slow,name=Ada,fruit=sloe-berry"));
    assert_true(game->command.at_prompt);
    assert_int_equal(game->turns, 0);
    assert_string_equal(LISTED_NAME(game, pack_find(game, scene_give(&harness, ITEM_FOOD, FOOD_FRUIT))),
                        "A sloe-berry");
}

TEST(on_the_screen_enter_keeps_minus_goes_back_and_escape_leaves)
{
    struct harness harness;
    struct game *game = scene_init(&harness);

    harness_play(&harness, "o\n\n\n\n\n\n\n\n\n");
    assert_true(are_set_to(game, "") && game->command.at_prompt);
    harness_play(&harness, "o-x\rt-ft\x1b");
    assert_true(are_set_to(game, "jump") && game->command.at_prompt);
    harness_play(&harness, "o\n\n\n\n\n\n\n-o\nkumquat\x1b");
    assert_true(are_set_to(game, "jump,inven=over") && game->command.at_prompt);
}

TEST(seefloor_takes_effect_at_once)
{
    struct harness harness;
    struct game *game = scene_init(&harness);
    struct point beside = point_add(game->hero.at, (struct point){0, 1});

    game->level.rooms[0].dark = true;
    harness_play(&harness, "o\n\n\nf\x1b");
    assert_int_equal(display_recall(game, beside), GLYPH_ROCK);
    harness_play(&harness, "o\n\n\nt\x1b");
    assert_int_equal(display_recall(game, beside), GLYPH_FLOOR);
}

TEST(each_inventory_style_shows_the_pack_its_own_way)
{
    static const struct {
        enum wait wait;
        bool shows_map;
    } styles[] = {[INVENTORY_OVERWRITE] = {WAIT_PAGE, true},
                  [INVENTORY_SLOW] = {WAIT_MORE, true},
                  [INVENTORY_CLEAR] = {WAIT_PAGE, false}};
    struct harness harness;

    for (int style = 0; style < COUNT_OF(styles); style++) {
        struct game *game = scene_init(&harness);

        game->options.inventory = style;
        harness.auto_dismiss = false;
        harness_play(&harness, "i");
        assert_int_equal(harness.host.view.wait, styles[style].wait);
        assert_int_equal(screen_get(&harness.host.view.screen, game->hero.at).glyph == GLYPH_HERO,
                         styles[style].shows_map);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_switch_has_a_name_abbreviations_and_a_negation),
        cmocka_unit_test(values_run_to_the_next_comma),
        cmocka_unit_test(a_file_name_is_ignored),
        cmocka_unit_test(a_wrong_setting_is_named_and_the_others_are_applied),
        cmocka_unit_test(every_wrong_setting_is_named_and_no_text_is_cut),
        cmocka_unit_test(the_screen_sets_every_option_and_takes_no_turn),
        cmocka_unit_test(on_the_screen_enter_keeps_minus_goes_back_and_escape_leaves),
        cmocka_unit_test(seefloor_takes_effect_at_once),
        cmocka_unit_test(each_inventory_style_shows_the_pack_its_own_way),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
