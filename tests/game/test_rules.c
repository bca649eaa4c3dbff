/* Rules that play meets too seldom for the regression games to hold them. */
#include "game/world/traps.h"
#include "tests/game/scene.h"
#include "tests/support/unit.h"

static void wear_ring(struct harness *harness, enum ring kind, enum slot hand)
{
    harness->game.pack.in_use[hand] = scene_give(harness, ITEM_RING, kind);
}

static void quaff(struct harness *harness, enum potion kind)
{
    harness_play(harness, "q%c\x1b", scene_give(harness, ITEM_POTION, kind));
}

TEST(a_ring_of_sustain_strength_defeats_poison)
{
    struct harness harness;
    struct game *game = scene_init(&harness);

    wear_ring(&harness, RING_SUSTAIN_STRENGTH, SLOT_LEFT_HAND);
    quaff(&harness, POTION_POISON);
    assert_int_equal(game->hero.strength, 16);
    harness_play(&harness, "R");
    quaff(&harness, POTION_POISON);
    assert_in_range(game->hero.strength, 13, 15);
}

TEST(a_third_ring_is_refused_and_still_takes_a_turn)
{
    struct harness harness;
    struct game *game = scene_init(&harness);
    char third;

    wear_ring(&harness, RING_ADORNMENT, SLOT_LEFT_HAND);
    wear_ring(&harness, RING_ADORNMENT, SLOT_RIGHT_HAND);
    third = scene_give(&harness, ITEM_RING, RING_STEALTH);
    harness_play(&harness, "P%c", third);
    assert_int_equal(pack_slot_of(game, pack_find(game, third)), SLOT_NONE);
    assert_int_equal(game->turns, 1);
}

TEST(a_phantom_shows_only_while_the_invisible_can_be_seen)
{
    struct harness harness;
    struct game *game = scene_init(&harness);
    struct point at = scene_monster(&harness, PHANTOM, 5)->at;

    harness_play(&harness, "P%cl", scene_give(&harness, ITEM_RING, RING_SEE_INVISIBLE));
    assert_int_equal(display_recall(game, at), PHANTOM);
    harness_play(&harness, "R");
    assert_int_equal(display_recall(game, at), GLYPH_FLOOR);
}

/* Or the message would tell the two potions apart. */
TEST(both_detections_say_the_same_when_they_find_nothing)
{
    struct harness harness;
    char of_monsters[sizeof harness.messages];

    scene_init(&harness);
    quaff(&harness, POTION_DETECT_MONSTERS);
    memcpy(of_monsters, harness.messages, sizeof of_monsters);
    quaff(&harness, POTION_DETECT_MAGIC);
    assert_said(&harness, "about to notice");
    assert_string_equal(harness.messages, of_monsters);
}

TEST(a_hallucination_ends_in_silence_for_the_blind)
{
    struct harness harness;
    struct game *game = scene_init(&harness);

    quaff(&harness, POTION_HALLUCINATION);
    quaff(&harness, POTION_BLINDNESS);
    quaff(&harness, POTION_POISON);
    assert_false(game->hero.hallucinating);
    assert_null(strstr(harness.messages, "dreary"));
}

TEST(drain_life_needs_two_hit_points_and_keeps_its_charge)
{
    struct harness harness;
    struct game *game = scene_init(&harness);
    const struct item *wand = pack_find(game, scene_give(&harness, ITEM_WAND, WAND_DRAIN_LIFE));
    int charges = wand->charges;

    scene_monster(&harness, 'I', 5);
    game->hero.hit_points = 1;
    harness_play(&harness, "zl%c", wand->letter);
    assert_true(wand->charges == charges && game->hero.hit_points == 1);
    game->hero.hit_points = 2;
    harness_play(&harness, "zl%c", wand->letter);
    assert_true(wand->charges == charges - 1 && game->hero.hit_points == 1);
}

TEST(a_teleport_breaks_a_flytraps_hold_and_resets_its_grip)
{
    struct harness harness;
    struct game *game = scene_init(&harness);
    struct point from = game->hero.at;

    monster_provoke(game, scene_monster(&harness, FLYTRAP, 1));
    harness_play(&harness, ".....h");
    assert_true(point_equal(game->hero.at, from) && game->hero.flytrap_grip > 0);
    harness_play(&harness, "\x14");
    assert_true(!game->hero.held && game->hero.flytrap_grip == 0);
}

TEST(a_dart_that_misses_does_no_harm)
{
    struct harness harness;
    struct game *game = scene_init(&harness);
    int hit_points, strength;

    *scene_tile(&harness, 1) = (struct tile){.glyph = GLYPH_TRAP, .number = TRAP_DART};
    do {
        hit_points = game->hero.hit_points;
        strength = game->hero.strength;
        assert_false(harness_play(&harness, "lh"));
    } while (!strstr(harness.messages, "dart misses you"));
    assert_true(game->hero.hit_points >= hit_points && game->hero.strength == strength);
}

/* A monster bound elsewhere can share the hero's cell, and is then the first thing that any zap meets. */
TEST(a_monster_underfoot_is_summoned_into_a_wall_but_not_into_rock)
{
    static const char beyond[] = {GLYPH_WALL_DOWN, GLYPH_ROCK};
    struct harness harness;

    for (int i = 0; i < COUNT_OF(beyond); i++) {
        struct game *game = scene_init(&harness);
        struct monster *monster = scene_monster(&harness, 'I', 0);

        monster->held = true;
        scene_tile(&harness, 1)->glyph = beyond[i];
        harness_play(&harness, "zl%c", scene_give(&harness, ITEM_WAND, WAND_TELEPORT_TO));
        assert_int_equal(monster->at.x - game->hero.at.x, beyond[i] == GLYPH_WALL_DOWN);
    }
}

TEST(an_empty_pack_asks_no_questions)
{
    struct harness harness;
    struct game *game = scene_init(&harness);

    game->pack = (struct pack){0};
    for (const char *key = "iIqrewWPdc"; *key; key++) {
        harness_play(&harness, "%c", *key);
        assert_string_equal(harness.messages, "Your pack is empty\n");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ring_of_sustain_strength_defeats_poison),
        cmocka_unit_test(a_third_ring_is_refused_and_still_takes_a_turn),
        cmocka_unit_test(a_phantom_shows_only_while_the_invisible_can_be_seen),
        cmocka_unit_test(both_detections_say_the_same_when_they_find_nothing),
        cmocka_unit_test(a_hallucination_ends_in_silence_for_the_blind),
        cmocka_unit_test(drain_life_needs_two_hit_points_and_keeps_its_charge),
        cmocka_unit_test(a_teleport_breaks_a_flytraps_hold_and_resets_its_grip),
        cmocka_unit_test(a_dart_that_misses_does_no_harm),
        cmocka_unit_test(a_monster_underfoot_is_summoned_into_a_wall_but_not_into_rock),
        cmocka_unit_test(an_empty_pack_asks_no_questions),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
