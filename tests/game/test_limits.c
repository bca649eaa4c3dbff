/* The limits that keep a game from growing. */
#include "game/capped_sum.h"
#include "game/world/descent.h"
#include "tests/game/invariants.h"
#include "tests/game/scene.h"
#include "tests/support/unit.h"

TEST(depth_stays_within_its_limits)
{
    struct harness harness;
    struct game *game = scene_init(&harness);

    harness_play(&harness, "3\x01");
    assert_int_equal(game->depth, 1);
    harness_play(&harness, "255\x04 255\x04 255\x04 255\x04");
    assert_int_equal(game->depth, LOWEST_DEPTH);
    invariants_check_snapshot(&harness);
}

TEST(experience_stops_at_the_top_level)
{
    struct harness harness;
    struct game *game = scene_init(&harness);

    harness_play(&harness, "\t\t\t\t");
    assert_int_equal(game->hero.level, TOP_LEVEL);
    game->hero.experience = SUM_CAP;
    hero_gain_experience(game, 5000);
    assert_int_equal(game->hero.experience, SUM_CAP);
}

TEST(when_names_run_out_only_the_floor_loses_one)
{
    struct harness harness;
    struct game *game = scene_init(&harness);
    int named = 0;

    harness_play(&harness, "ccsting\n");
    pack_find(game, 'e')->count = 2 * LABEL_COUNT;
    for (int i = 0; i < LABEL_COUNT + 8; i++) {
        game->hero.at.x = SCENE_LEFT + 1 + i / 2; /* So that each arrow has room to land. */
        harness_play(&harness, "ce%d\nt%ce", i, "jk"[i % 2]);
    }
    FOR_EACH_FLOOR_ITEM (thing, game)
        named += thing->item.label != 0;
    assert_true(game->floor.count > LABEL_COUNT && named == LABEL_COUNT - 1);
    assert_string_equal(knowledge_label(game, pack_find(game, 'c')), "sting");
    assert_string_equal(knowledge_label(game, pack_find(game, 'e')), "39");
}

TEST(a_flood_of_timers_leaves_room_for_the_next_effect)
{
    struct harness harness;
    struct game *game = scene_init(&harness);

    for (int i = 0; i < 2 * TIMER_SLOTS; i++) {
        timer_start(game, TIMER_DETECTION, PHASE_AFTER, 20);
        timer_start(game, TIMER_HALLUCINATION, PHASE_AFTER, 20);
    }
    harness_play(&harness, "q%c", scene_give(&harness, ITEM_POTION, POTION_LEVITATION));
    assert_true(game->hero.levitating);
    harness_play(&harness, "40.");
    assert_false(game->hero.levitating);
}

TEST(a_crowded_level_takes_no_more_monsters)
{
    struct harness harness;
    struct game *game = scene_init(&harness);

    for (int i = 0; i < MONSTER_CAPACITY; i++)
        monster_create(game, 'I', (struct point){SCENE_TOP + 1 + i % 7, SCENE_LEFT + 1 + i / 7 + (i >= 84 ? 6 : 0)});
    harness_play(&harness, "r%c\x1b", scene_give(&harness, ITEM_SCROLL, SCROLL_CREATE_MONSTER));
    assert_said(&harness, "something wails");
    assert_int_equal(scene_count_monsters(game), MONSTER_CAPACITY);
}

TEST(a_cluttered_level_refuses_a_drop_and_loses_a_missile)
{
    struct harness harness;
    struct game *game = scene_init(&harness);
    struct item gold = item_gold(1);

    while (!floor_is_full(game))
        floor_put(game, &gold, (struct point){SCENE_TOP + 1, SCENE_LEFT + 1});
    harness_play(&harness, "d");
    assert_true(game->command.at_prompt);
    harness_play(&harness, "tle");
    assert_said(&harness, "lost among the clutter");
    assert_int_equal(game->floor.count, FLOOR_CAPACITY);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(depth_stays_within_its_limits),
        cmocka_unit_test(experience_stops_at_the_top_level),
        cmocka_unit_test(when_names_run_out_only_the_floor_loses_one),
        cmocka_unit_test(a_flood_of_timers_leaves_room_for_the_next_effect),
        cmocka_unit_test(a_crowded_level_takes_no_more_monsters),
        cmocka_unit_test(a_cluttered_level_refuses_a_drop_and_loses_a_missile),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
