/* What passes between the game and its host besides the map: flushes, frames of flight, interrupts and dice. */
#include "game/world/traps.h"
#include "tests/game/scene.h"
#include "tests/support/unit.h"

static bool flushes(struct harness *harness, const char *keys)
{
    harness_play(harness, "%s", keys);
    return harness->events & EVENT_FLUSH;
}

TEST(every_trap_flushes_unless_the_hero_floats_over_it)
{
    struct harness harness;

    for (int trap = 0; trap < TRAP_COUNT; trap++)
        for (int floating = 0; floating <= 1; floating++) {
            scene_init(&harness)->hero.levitating = floating;
            *scene_tile(&harness, 1) = (struct tile){.glyph = GLYPH_FLOOR, .number = trap, .hidden = true};
            assert_int_equal(flushes(&harness, "l"), !floating);
        }
}

TEST(a_teleport_flushes_and_a_walk_does_not)
{
    struct harness harness;

    scene_init(&harness)->options.on[OPTION_FLUSH] = true;
    assert_false(flushes(&harness, "lHs.i"));
    harness.game.options.on[OPTION_FLUSH] = false;
    assert_true(flushes(&harness, "\x14"));
}

TEST(being_attacked_and_killing_flush_only_with_the_option)
{
    struct harness harness;

    for (int option = 0; option <= 1; option++) {
        struct game *game = scene_init(&harness);
        struct monster *zombie = scene_monster(&harness, 'Z', 1);

        game->options.on[OPTION_FLUSH] = option;
        monster_provoke(game, zombie);
        assert_int_equal(flushes(&harness, "."), option);
        zombie->hit_points = 1;
        zombie->armor_class = 100;
        assert_int_equal(flushes(&harness, "l"), option);
        assert_int_equal(zombie->id, 0);
    }
}

TEST(thrown_things_and_bolts_give_a_frame_for_each_cell)
{
    struct harness harness;

    scene_init(&harness);
    scene_monster(&harness, 'I', 5);
    harness_play(&harness, "tle");
    assert_int_equal(harness.flights, 4);
    harness_play(&harness, "zh%c", scene_give(&harness, ITEM_WAND, WAND_FIRE));
    assert_int_equal(harness.flights, 6);
    harness_play(&harness, "zk%c", scene_give(&harness, ITEM_WAND, WAND_MAGIC_MISSILE));
    assert_int_equal(harness.flights, SCENE_HEIGHT / 2 - 1);
}

TEST(nothing_else_gives_a_frame_of_flight)
{
    struct harness harness;
    struct game *game = scene_init(&harness);

    scene_monster(&harness, 'Z', 3)->hit_points = 20;
    harness_play(&harness, "zl%cllFlLH20sda\x14\x04", scene_give(&harness, ITEM_WAND, WAND_SLOW));
    assert_int_equal(game->depth, 2);
    assert_int_equal(harness.flights, 0);
}

TEST(ctrl_c_offers_to_quit_at_any_wait_and_otherwise_cancels)
{
    static const char *const waits[] = {"", "3", "q", "t", "cc", "o", "D", "?"};
    struct harness harness;

    for (int i = 0; i < COUNT_OF(waits); i++) {
        struct game *game = scene_init(&harness);

        game->wizard = false;
        assert_false(harness_play(&harness, "%s\x03n", waits[i]));
        assert_true(game->command.at_prompt && game->turns == 0);
        assert_true(harness_play(&harness, "%s\x03y", waits[i]));
        assert_int_equal(game->result.ending, ENDING_QUIT);
    }
}

TEST(ctrl_c_puts_back_the_page_that_it_interrupted)
{
    struct harness harness;
    struct screen page;

    scene_init(&harness);
    harness.auto_dismiss = false;
    harness_play(&harness, "i");
    page = harness.host.view.screen;
    scene_init(&harness);
    harness.auto_dismiss = false;
    harness_play(&harness, "i\x03n");
    assert_int_equal(harness.host.view.wait, WAIT_PAGE);
    assert_memory_equal(harness.host.view.screen.cells, page.cells, sizeof page.cells);
}

static bool resign(struct harness *harness, struct input *input)
{
    input->kind = INPUT_RESIGN;
    return !harness->game.over;
}

TEST(the_host_can_resign_in_the_middle_of_a_prompt)
{
    struct harness harness;

    scene_init(&harness)->hero.gold = 70;
    harness.generate_input = resign;
    assert_true(harness_play(&harness, "tl"));
    assert_int_equal(harness.game.result.ending, ENDING_QUIT);
    assert_int_equal(harness.game.result.gold, 70);
}

/* The first words of blocks 0 and 1, for a key and nonce of zeros. */
TEST(ranked_dice_are_the_chacha20_stream)
{
    enum { RANGE = 1 << 30 };
    struct harness harness;

    harness_init(&harness, (struct origin){.kind = DUNGEON_OWN});
    assert_int_equal(random_below(&harness.game, RANGE), 0xade0b876 % RANGE);
    for (int word = 1; word < RANDOM_BLOCK_WORDS; word++)
        random_below(&harness.game, RANGE);
    assert_int_equal(random_below(&harness.game, RANGE), 0xbee7079f % RANGE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_trap_flushes_unless_the_hero_floats_over_it),
        cmocka_unit_test(a_teleport_flushes_and_a_walk_does_not),
        cmocka_unit_test(being_attacked_and_killing_flush_only_with_the_option),
        cmocka_unit_test(thrown_things_and_bolts_give_a_frame_for_each_cell),
        cmocka_unit_test(nothing_else_gives_a_frame_of_flight),
        cmocka_unit_test(ctrl_c_offers_to_quit_at_any_wait_and_otherwise_cancels),
        cmocka_unit_test(ctrl_c_puts_back_the_page_that_it_interrupted),
        cmocka_unit_test(the_host_can_resign_in_the_middle_of_a_prompt),
        cmocka_unit_test(ranked_dice_are_the_chacha20_stream),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
