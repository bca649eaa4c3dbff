/* The rarer deaths, the score, and what is reported of a finished game. */
#include "game/ending.h"
#include "protocol/text.h"
#include "protocol/wire.h"
#include "tests/game/scene.h"
#include "tests/support/unit.h"

/* Hunger sees to it that this ends. Returns the killer. */
static int rest_until_dead(struct harness *harness)
{
    while (!harness_play(harness, "."))
        continue;
    return harness->game.result.killer;
}

TEST(starving_takes_852_turns_and_death_takes_a_tenth_of_the_gold)
{
    struct harness harness;
    struct game *game = scene_init(&harness);

    game->hero.food = 0;
    game->hero.gold = 109;
    assert_int_equal(rest_until_dead(&harness), KILLER_HUNGER);
    assert_int_equal(game->turns, 852);
    assert_int_equal(game->result.gold, 99);
}

TEST(a_wraith_kills_a_hero_who_has_no_experience_to_lose)
{
    struct harness harness;
    struct game *game = scene_init(&harness);

    monster_provoke(game, scene_monster(&harness, WRAITH, 1));
    assert_int_equal(rest_until_dead(&harness), WRAITH);
    assert_true(game->hero.hit_points > 0);
}

TEST(a_vampire_kills_by_draining_the_maximum)
{
    struct harness harness;
    struct game *game = scene_init(&harness);

    monster_provoke(game, scene_monster(&harness, VAMPIRE, 1));
    game->hero.max_hit_points = 1;
    do
        game->hero.hit_points = SCENE_HIT_POINTS;
    while (!harness_play(&harness, "."));
    assert_int_equal(game->result.killer, VAMPIRE);
    assert_true(game->hero.hit_points > 0 && game->hero.max_hit_points <= 0);
}

TEST(ice_monsters_kill_by_cold)
{
    struct harness harness;
    struct game *game = scene_init(&harness);

    monster_provoke(game, scene_monster(&harness, ICE_MONSTER, 1));
    monster_provoke(game, scene_monster(&harness, ICE_MONSTER, -1));
    assert_int_equal(rest_until_dead(&harness), KILLER_COLD);
}

TEST(a_winner_sells_the_pack_and_gets_half_for_what_was_not_known)
{
    struct harness harness;
    struct game *game = scene_init(&harness);
    struct outcome outcome;
    char text[ENTRY_TEXT_SIZE * PACK_CAPACITY] = "";

    game->pack = (struct pack){0};
    game->hero.gold = 7;
    game->deepest = 26;
    scene_give(&harness, ITEM_AMULET, 0);
    scene_give(&harness, ITEM_ARMOR, ARMOR_PLATE);
    scene_give(&harness, ITEM_POTION, POTION_HEALING);
    knowledge_identify(game, pack_find(game, scene_give(&harness, ITEM_POTION, POTION_RAISE_LEVEL)));
    scene_tile(&harness, 0)->glyph = GLYPH_STAIRS;
    assert_true(harness_play(&harness, "<"));

    ending_report(game, &outcome);
    assert_int_equal(outcome.result.ending, ENDING_WON);
    assert_int_equal(outcome.result.depth, 26);
    assert_int_equal(outcome.result.gold, 7 + 1000 + 750 + 130 / 2 + 250);
    FOR_EACH_ENTRY (entry, &outcome.pack)
        text_append(text, sizeof text, "%s\n", entry->text);
    assert_non_null(strstr(text, "b)   750  +0 plate mail [protection 7]\nc)    65  A potion of healing("));
}

TEST(the_history_spans_a_game_of_any_length)
{
    enum { TURNS = 1000, INTERVAL = 16 };
    struct harness harness;
    struct game *game = scene_init(&harness);
    struct outcome outcome;

    while (game->turns < TURNS) {
        game->hero.hit_points = game->hero.max_hit_points = (int)game->turns + 1;
        harness_play(&harness, ".");
    }
    assert_true(harness_play(&harness, "Qy"));

    ending_report(game, &outcome);
    assert_true(outcome.wizard && outcome.turns == TURNS && outcome.history.interval == INTERVAL);
    assert_int_equal(outcome.history.count, TURNS / INTERVAL + 1);
    for (int i = 0; i < outcome.history.count; i++)
        assert_int_equal(outcome.history.samples[i].hit_points, MIN((i + 1) * INTERVAL, TURNS));
}

TEST(the_recap_keeps_the_extremes_between_samples_and_the_last_messages)
{
    enum { TURNS = 1000, INTERVAL = 16, BAD_TURN = 37 };
    struct harness harness;
    struct game *game = scene_init(&harness);
    uint8_t bytes[OUTCOME_MAX_SIZE];
    struct wire writer = wire_writer(bytes, sizeof bytes), reader;
    struct outcome outcome;

    while (game->turns < TURNS) {
        game->hero.hit_points = game->hero.max_hit_points = game->turns == BAD_TURN ? 2 : 10;
        game->depth = game->turns == BAD_TURN ? 26 : 1;
        harness_play(&harness, ".");
    }
    assert_true(harness_play(&harness, "vvvvvvvvvQy"));
    ending_report(game, &outcome);
    outcome_transfer(&writer, &outcome);
    reader = wire_reader(bytes, writer.used);
    outcome_transfer(&reader, &outcome);

    assert_true(wire_finished(&reader) && outcome.recap.is_known);
    for (int i = 0; i < outcome.history.count; i++) {
        assert_int_equal(outcome.history.samples[i].hit_points, 10);
        assert_int_equal(outcome.recap.extremes[i].lowest_hit_points, i == BAD_TURN / INTERVAL ? 2 : 10);
        assert_int_equal(outcome.recap.extremes[i].deepest, i == BAD_TURN / INTERVAL ? 26 : 1);
    }
    assert_int_equal(outcome.recap.message_count, RECAP_MESSAGES);
    assert_non_null(strstr(outcome.recap.messages[0], "5.4.4"));
    assert_non_null(strstr(outcome.recap.messages[RECAP_MESSAGES - 1], "Give up"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(starving_takes_852_turns_and_death_takes_a_tenth_of_the_gold),
        cmocka_unit_test(a_wraith_kills_a_hero_who_has_no_experience_to_lose),
        cmocka_unit_test(a_vampire_kills_by_draining_the_maximum),
        cmocka_unit_test(ice_monsters_kill_by_cold),
        cmocka_unit_test(a_winner_sells_the_pack_and_gets_half_for_what_was_not_known),
        cmocka_unit_test(the_history_spans_a_game_of_any_length),
        cmocka_unit_test(the_recap_keeps_the_extremes_between_samples_and_the_last_messages),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
