/* Wizard mode and each of its commands. */
#include "tests/game/scene.h"
#include "tests/support/unit.h"

static const char wizard_keys[] = "C*|$\x01\x04\x05\x06\x07\t\x14\x17\x18\x1e";

/* Plays keys that open a page, and leaves it showing. */
static const struct view *page_for(struct harness *harness, const char *keys)
{
    harness->auto_dismiss = false;
    harness_play(harness, "%s", keys);
    assert_int_equal(harness->host.view.wait, WAIT_PAGE);
    return &harness->host.view;
}

TEST(others_are_refused_every_command)
{
    struct harness harness;

    harness_init(&harness, numbered_origin(1, false));
    for (const char *key = wizard_keys; *key; key++) {
        harness_play(&harness, "%c", *key);
        assert_said(&harness, "No such command");
    }
}

TEST(every_command_is_free)
{
    struct harness harness;
    struct game *game = scene_init(&harness);

    for (const char *key = wizard_keys; *key; key++) {
        harness_play(&harness, "%c\x1b\x1b", *key);
        assert_null(strstr(harness.messages, "No such command"));
        assert_true(game->command.at_prompt && game->turns == 0);
    }
}

static bool admit(struct harness *harness, struct input *input)
{
    input->kind = INPUT_WIZARD;
    harness->generate_input = NULL;
    return true;
}

TEST(the_host_admits_a_wizard_and_plus_leaves_but_the_mark_stays)
{
    struct harness harness;
    struct game *game = &harness.game;

    harness_init(&harness, numbered_origin(1, false));
    harness.generate_input = admit;
    harness_play(&harness, " ");
    assert_true(game->wizard && game->hero.detects_monsters);
    harness_play(&harness, "++");
    assert_true(!game->wizard && !game->hero.detects_monsters && game->was_wizard);
}

TEST(every_kind_of_item_can_be_created)
{
    struct harness harness;

    for (int type = 0; type < ITEM_CLASS_COUNT; type++)
        for (int kind = 0; kind < item_classes[type].kind_count; kind++) {
            struct game *game = scene_init(&harness);

            game->pack = (struct pack){0};
            harness_play(&harness, "C%c%c\x1b", item_classes[type].glyph, "0123456789abcdefgh"[kind]);
            assert_int_equal(game->pack.count, 1);
            assert_true(item_is(&game->pack.items[0], type, kind));
        }
}

TEST(creating_asks_for_a_blessing_or_an_amount)
{
    struct harness harness;
    struct game *game = scene_init(&harness);

    harness_play(&harness, "C]7+C]0-C)1-C=0-C*0123\n");
    assert_true(item_armor_bonus(pack_find(game, 'f')) > 0 && !pack_find(game, 'f')->cursed);
    assert_true(item_armor_bonus(pack_find(game, 'g')) < 0 && pack_find(game, 'g')->cursed);
    assert_true(pack_find(game, 'h')->hit_bonus < 0 && !pack_find(game, 'h')->cursed);
    assert_true(pack_find(game, 'i')->bonus == -1 && pack_find(game, 'i')->cursed);
    assert_int_equal(pack_find(game, 'j')->gold, 123);
}

TEST(an_amount_of_gold_is_kept_in_range)
{
    struct harness harness;
    struct game *game = scene_init(&harness);

    harness_play(&harness, "C*099999\nC*0\nC*0-5\n");
    assert_int_equal(pack_find(game, 'f')->gold, INT16_MAX);
    assert_int_equal(pack_find(game, 'g')->gold, 0);
    assert_int_equal(pack_find(game, 'h')->gold, 0);
}

TEST(position_load_and_food_are_reported)
{
    struct harness harness;

    scene_init(&harness);
    harness_play(&harness, "|$\x05");
    assert_string_equal(harness.messages, "Row 9, column 25\nThe pack holds 5 of 23\nFood for 1300 turns\n");
}

TEST(the_wizard_sinks_rises_and_teleports)
{
    struct harness harness;
    struct game *game = scene_init(&harness);
    struct point from = game->hero.at;

    harness_play(&harness, "\x14");
    assert_false(point_equal(game->hero.at, from));
    harness_play(&harness, "5\x04\x01");
    assert_true(game->depth == 5 && game->deepest == 6);
}

TEST(a_champion_gains_nine_levels_and_new_gear)
{
    struct harness harness;
    struct game *game = scene_init(&harness);

    harness_play(&harness, "\t");
    assert_int_equal(game->hero.level, 10);
    assert_true(item_is(pack_in_slot(game, SLOT_WEAPON), ITEM_WEAPON, WEAPON_TWO_HANDED_SWORD));
    assert_int_equal(pack_in_slot(game, SLOT_ARMOR)->armor_class, -5);
}

TEST(a_champion_gets_only_the_gear_that_fits)
{
    struct harness harness;
    struct game *game = scene_init(&harness);

    while (pack_load(game) < PACK_CAPACITY - 1)
        scene_give(&harness, ITEM_FOOD, FOOD_RATION);
    harness_play(&harness, "\t");
    assert_true(item_is(pack_in_slot(game, SLOT_WEAPON), ITEM_WEAPON, WEAPON_TWO_HANDED_SWORD));
    assert_true(item_is(pack_in_slot(game, SLOT_ARMOR), ITEM_ARMOR, ARMOR_RING_MAIL));
}

TEST(a_wand_can_be_charged_and_identified)
{
    struct harness harness;

    scene_init(&harness);
    harness_play(&harness, "C/4%cf%cf", CONTROL('^'), CONTROL('W'));
    assert_said(&harness, "of cold [10000 charges]");
}

TEST(detection_toggles)
{
    struct harness harness;
    struct game *game = scene_init(&harness);
    struct point at = scene_monster(&harness, PHANTOM, 5)->at;

    harness_play(&harness, "\x18");
    assert_true(
        cell_equal(screen_get(&harness.host.view.screen, at), (struct cell){'P', ROLE_MONSTER | STYLE_STANDOUT}));
    harness_play(&harness, "\x18");
    assert_int_equal(display_recall(game, at), GLYPH_FLOOR);
}

TEST(the_map_marks_secrets_and_ctrl_c_shows_passages)
{
    struct point secret = {20, 60};
    struct harness harness;
    struct game *game = scene_init(&harness);

    *level_tile(&game->level, secret) = (struct tile){.glyph = GLYPH_ROCK, .passage = true, .hidden = true};
    harness_play(&harness, "\x03");
    assert_int_equal(display_recall(game, secret), GLYPH_PASSAGE);
    assert_true(screen_get(&page_for(&harness, "\x06")->screen, secret).style & STYLE_STANDOUT);
}

TEST(the_floor_and_the_kinds_are_listed)
{
    struct harness harness;

    scene_init(&harness);
    assert_string_equal(entries_next(&page_for(&harness, "daldd\x07")->entries, NULL)->text, "A +1,+0 short bow");
    scene_init(&harness);
    assert_string_equal(entries_next(&page_for(&harness, "*!")->entries, NULL)->text, "0) confusion (7%)");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(others_are_refused_every_command),
        cmocka_unit_test(every_command_is_free),
        cmocka_unit_test(the_host_admits_a_wizard_and_plus_leaves_but_the_mark_stays),
        cmocka_unit_test(every_kind_of_item_can_be_created),
        cmocka_unit_test(creating_asks_for_a_blessing_or_an_amount),
        cmocka_unit_test(an_amount_of_gold_is_kept_in_range),
        cmocka_unit_test(position_load_and_food_are_reported),
        cmocka_unit_test(the_wizard_sinks_rises_and_teleports),
        cmocka_unit_test(a_champion_gains_nine_levels_and_new_gear),
        cmocka_unit_test(a_champion_gets_only_the_gear_that_fits),
        cmocka_unit_test(a_wand_can_be_charged_and_identified),
        cmocka_unit_test(detection_toggles),
        cmocka_unit_test(the_map_marks_secrets_and_ctrl_c_shows_passages),
        cmocka_unit_test(the_floor_and_the_kinds_are_listed),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
