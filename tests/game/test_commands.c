/* What docs/playing.md and the help promise of the keys and the screen. */
#include "protocol/view/commands.h"
#include "tests/game/scene.h"
#include "tests/support/unit.h"

static struct game *set_for_a_player(struct harness *harness)
{
    struct game *game = scene_init(harness);

    game->wizard = false;
    return game;
}

static bool row_starts_with(const struct harness *harness, int y, const char *start)
{
    char text[SCREEN_COLUMNS + 1];

    screen_row_text(&harness->host.view.screen, y, text);
    return strncmp(text, start, strlen(start)) == 0;
}

TEST(every_key_in_the_help_is_a_command)
{
    struct harness harness;
    char help[SCREEN_COLUMNS];
    int described = 0;

    for (int key = 1; key < DELETE; key++)
        if (commands_describe(key, help, sizeof help)) {
            set_for_a_player(&harness);
            harness_play(&harness, "%c", key);
            assert_null(strstr(harness.messages, "No such command"));
            described++;
        }
    assert_true(described > COMMAND_HELP_COUNT + DIRECTION_COUNT);
}

TEST(the_keys_that_take_no_time_take_none)
{
    static const char *const commands[] = {"i",        "Ia",    ")",    "]",  "=",    "@",     "D*",
                                           "ccname\n", "o\x1b", "S",    "Qn", "?*",   "\x03n", "/A",
                                           "^l",       "\x10",  "\x12", "v",  "\x1b", " ",     "+"};
    struct harness harness;
    struct game *game = set_for_a_player(&harness);

    for (int i = 0; i < COUNT_OF(commands); i++) {
        harness_play(&harness, "%s", commands[i]);
        assert_null(strstr(harness.messages, "No such command"));
        assert_true(game->command.at_prompt && game->turns == 0);
    }
}

TEST(a_number_repeats_some_commands_and_is_ignored_before_others)
{
    static const struct {
        const char *keys;
        uint32_t turns;
    } cases[] = {{"10s", 10}, {"999.", 255}, {"3l", 3}, {"3ml", 3}, {"s3a", 4}, {"2tlele", 2}, {"3,", 1}, {"3ea", 1}};
    struct harness harness;

    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct game *game = set_for_a_player(&harness);

        harness_play(&harness, "%s", cases[i].keys);
        assert_true(game->command.at_prompt);
        assert_int_equal(game->turns, cases[i].turns);
    }
}

TEST(again_takes_the_next_of_a_stack_but_does_not_know_a_wand)
{
    struct harness harness;
    struct game *game = set_for_a_player(&harness);
    int arrows = pack_find(game, 'e')->count;

    harness_play(&harness, "tlea");
    assert_int_equal(pack_find(game, 'e')->count, arrows - 2);
    harness_play(&harness, "zl%ca", scene_give(&harness, ITEM_WAND, WAND_NOTHING));
    assert_said(&harness, "no more of that");
}

TEST(the_status_line_follows_a_change_that_is_only_to_a_maximum)
{
    struct harness harness;

    harness_init(&harness, numbered_origin(1, false));
    harness_play(&harness, " ");
    assert_true(
        row_starts_with(&harness, STATUS_ROW, "Level: 1  Gold: 0      Hp: 12(12)  Str: 16(16)  Arm: 4   Exp: 1/0"));
    harness.game.hero.max_strength = 18;
    harness_play(&harness, " ");
    assert_true(row_starts_with(&harness, STATUS_ROW, "Level: 1  Gold: 0      Hp: 12(12)  Str: 16(18)"));
}

TEST(a_long_message_is_folded_and_needs_no_extra_key)
{
    struct harness harness;
    struct game *game = set_for_a_player(&harness);

    harness_play(&harness, "cc%050d\n", 0);
    harness.auto_dismiss = false;
    harness_play(&harness, "Ic");
    assert_true(game->command.at_prompt && strlen(harness.host.view.message) > SCREEN_COLUMNS);
    assert_true(row_starts_with(&harness, 0, "c) A +1,+1 mace called 000") && row_starts_with(&harness, 1, "(weapon"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_in_the_help_is_a_command),
        cmocka_unit_test(the_keys_that_take_no_time_take_none),
        cmocka_unit_test(a_number_repeats_some_commands_and_is_ignored_before_others),
        cmocka_unit_test(again_takes_the_next_of_a_stack_but_does_not_know_a_wand),
        cmocka_unit_test(the_status_line_follows_a_change_that_is_only_to_a_maximum),
        cmocka_unit_test(a_long_message_is_folded_and_needs_no_extra_key),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
