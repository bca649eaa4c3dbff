/* Rules that play meets too seldom for the regression games to hold them. */
#include "game/world/traps.h"
#include "tests/game/scene.h"
#include "tests/support/unit.h"

static void wear_ring(struct table *table, enum ring kind, enum slot hand)
{
    table->game.pack.in_use[hand] = scene_give(table, ITEM_RING, kind);
}

static void quaff(struct table *table, enum potion kind)
{
    table_play(table, "q%c\x1b", scene_give(table, ITEM_POTION, kind));
}

TEST(a_ring_of_sustain_strength_defeats_poison)
{
    struct table table;
    struct game *game = scene_set(&table);

    wear_ring(&table, RING_SUSTAIN_STRENGTH, SLOT_LEFT_HAND);
    quaff(&table, POTION_POISON);
    assert_int_equal(game->hero.strength, 16);
    table_play(&table, "R");
    quaff(&table, POTION_POISON);
    assert_in_range(game->hero.strength, 13, 15);
}

TEST(a_third_ring_is_refused_and_still_takes_a_turn)
{
    struct table table;
    struct game *game = scene_set(&table);
    char third;

    wear_ring(&table, RING_ADORNMENT, SLOT_LEFT_HAND);
    wear_ring(&table, RING_ADORNMENT, SLOT_RIGHT_HAND);
    third = scene_give(&table, ITEM_RING, RING_STEALTH);
    table_play(&table, "P%c", third);
    assert_int_equal(pack_slot_of(game, pack_find(game, third)), SLOT_NONE);
    assert_int_equal(game->turns, 1);
}

TEST(a_phantom_shows_only_while_the_invisible_can_be_seen)
{
    struct table table;
    struct game *game = scene_set(&table);
    struct point at = scene_monster(&table, PHANTOM, 5)->at;

    table_play(&table, "P%cl", scene_give(&table, ITEM_RING, RING_SEE_INVISIBLE));
    assert_int_equal(display_recall(game, at), PHANTOM);
    table_play(&table, "R");
    assert_int_equal(display_recall(game, at), GLYPH_FLOOR);
}

/* Or the message would tell the two potions apart. */
TEST(both_detections_say_the_same_when_they_find_nothing)
{
    struct table table;
    char of_monsters[sizeof table.messages];

    scene_set(&table);
    quaff(&table, POTION_DETECT_MONSTERS);
    memcpy(of_monsters, table.messages, sizeof of_monsters);
    quaff(&table, POTION_DETECT_MAGIC);
    assert_said(&table, "about to notice");
    assert_string_equal(table.messages, of_monsters);
}

TEST(a_hallucination_ends_in_silence_for_the_blind)
{
    struct table table;
    struct game *game = scene_set(&table);

    quaff(&table, POTION_HALLUCINATION);
    quaff(&table, POTION_BLINDNESS);
    quaff(&table, POTION_POISON);
    assert_false(game->hero.hallucinating);
    assert_null(strstr(table.messages, "dreary"));
}

TEST(drain_life_needs_two_hit_points_and_keeps_its_charge)
{
    struct table table;
    struct game *game = scene_set(&table);
    const struct item *wand = pack_find(game, scene_give(&table, ITEM_WAND, WAND_DRAIN_LIFE));
    int charges = wand->charges;

    scene_monster(&table, 'I', 5);
    game->hero.hit_points = 1;
    table_play(&table, "zl%c", wand->letter);
    assert_true(wand->charges == charges && game->hero.hit_points == 1);
    game->hero.hit_points = 2;
    table_play(&table, "zl%c", wand->letter);
    assert_true(wand->charges == charges - 1 && game->hero.hit_points == 1);
}

TEST(a_teleport_breaks_a_flytraps_hold_and_resets_its_grip)
{
    struct table table;
    struct game *game = scene_set(&table);
    struct point from = game->hero.at;

    monster_provoke(game, scene_monster(&table, FLYTRAP, 1));
    table_play(&table, ".....h");
    assert_true(point_equal(game->hero.at, from) && game->hero.flytrap_grip > 0);
    table_play(&table, "\x14");
    assert_true(!game->hero.held && game->hero.flytrap_grip == 0);
}

TEST(a_dart_that_misses_does_no_harm)
{
    struct table table;
    struct game *game = scene_set(&table);
    int hit_points, strength;

    *scene_tile(&table, 1) = (struct tile){.glyph = GLYPH_TRAP, .number = TRAP_DART};
    do {
        hit_points = game->hero.hit_points;
        strength = game->hero.strength;
        assert_false(table_play(&table, "lh"));
    } while (!strstr(table.messages, "hisses past"));
    assert_true(game->hero.hit_points >= hit_points && game->hero.strength == strength);
}

/* A monster bound elsewhere can share the hero's cell, and is then the first thing that any zap meets. */
TEST(a_monster_underfoot_is_summoned_into_a_wall_but_not_into_rock)
{
    static const char beyond[] = {GLYPH_WALL_DOWN, GLYPH_ROCK};
    struct table table;

    for (int i = 0; i < COUNT_OF(beyond); i++) {
        struct game *game = scene_set(&table);
        struct monster *monster = scene_monster(&table, 'I', 0);

        monster->held = true;
        scene_tile(&table, 1)->glyph = beyond[i];
        table_play(&table, "zl%c", scene_give(&table, ITEM_WAND, WAND_TELEPORT_TO));
        assert_int_equal(monster->at.x - game->hero.at.x, beyond[i] == GLYPH_WALL_DOWN);
    }
}

TEST(an_empty_pack_asks_no_questions)
{
    struct table table;
    struct game *game = scene_set(&table);

    game->pack = (struct pack){0};
    for (const char *key = "iIqrewWPdc"; *key; key++) {
        table_play(&table, "%c", *key);
        assert_string_equal(table.messages, "Your pack is empty\n");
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
