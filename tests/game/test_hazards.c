/* What crashes, hangs or corrupts the original, and the limits that keep a game from growing. */
#include "game/tally.h"
#include "game/world/descent.h"
#include "tests/game/invariants.h"
#include "tests/game/scene.h"
#include "tests/game/unit.h"

static int count_monsters(struct game *game)
{
    int count = 0;

    FOR_EACH_MONSTER (monster, game)
        count++;
    return count;
}

TEST(repeating_an_identify_scroll_asks_what_to_identify)
{
    struct table table;
    struct game *game = scene_set(&table);
    char first = scene_give(&table, ITEM_POTION, POTION_POISON), second = scene_give(&table, ITEM_POTION, POTION_HASTE);
    char scroll = scene_give(&table, ITEM_SCROLL, SCROLL_IDENTIFY_POTION);

    scene_give(&table, ITEM_SCROLL, SCROLL_IDENTIFY_POTION);
    table_play(&table, "r%c%ca%c", scroll, first, second);
    assert_true(lore_of(game, pack_find(game, first))->known && lore_of(game, pack_find(game, second))->known);
    assert_null(pack_find(game, scroll));
}

TEST(again_forgets_an_item_that_is_gone)
{
    struct table table;
    struct game *game = scene_set(&table);
    char potion = scene_give(&table, ITEM_POTION, POTION_HEALING);

    scene_give(&table, ITEM_POTION, POTION_HEALING);
    table_play(&table, "q%ca", potion);
    assert_int_equal(scene_give(&table, ITEM_POTION, POTION_POISON), potion);
    table_play(&table, "a");
    assert_said(&table, "no more of that");
    assert_non_null(pack_find(game, potion));
}

TEST(nonsense_creates_nothing)
{
    static const char *const answers[] = {"x0", "!z", "!e", "?i", ")9", "]8", ":2", "=-", "\x1b\x1b", "\xff\xff"};
    struct table table;
    struct game *game = scene_set(&table);

    for (int i = 0; i < COUNT_OF(answers); i++) {
        table_play(&table, "C%s", answers[i]);
        assert_said(&table, "no such thing");
        assert_int_equal(game->pack.count, 5);
    }
}

TEST(depth_stays_within_its_limits)
{
    struct table table;
    struct game *game = scene_set(&table);

    table_play(&table, "3\x01");
    assert_int_equal(game->depth, 1);
    table_play(&table, "255\x04 255\x04 255\x04 255\x04");
    assert_int_equal(game->depth, LOWEST_DEPTH);
    invariants_check_snapshot(&table);
}

TEST(an_empty_pack_takes_the_item_off_the_floor)
{
    struct table table;
    struct game *game = scene_set(&table);

    table_play(&table, "daldbldclddlde");
    assert_int_equal(game->pack.count, 0);
    assert_int_equal(game->floor.count, 5);
    table_play(&table, ",,");
    assert_int_equal(game->pack.count, 1);
    assert_int_equal(game->floor.count, 4);
    assert_int_equal(scene_tile(&table, 0)->glyph, GLYPH_FLOOR);
}

/* The fight goes on the way that was typed, though confusion has bent the aim onto a monster somewhere else. */
TEST(a_fight_with_a_wall_ends)
{
    struct table table;
    struct game *game = scene_set(&table);

    table_play(&table, "H");
    game->command.fighting = true;
    game->command.at_prompt = false;
    assert_false(table_play(&table, " "));
    assert_true(game->command.at_prompt && !game->command.fighting);
}

/* Neither side can do harm, the Amulet keeps hunger away, and each freezing asks for a key that ends nothing. */
TEST(a_stalemate_that_keeps_talking_ends)
{
    struct table table;
    struct game *game = scene_set(&table);

    scene_give(&table, ITEM_AMULET, 0);
    scene_monster(&table, ICE_MONSTER, 1);
    pack_in_slot(game, SLOT_ARMOR)->armor_class = 0;
    game->hero.alert = true;
    assert_false(table_play(&table, "waFl"));
    assert_true(game->command.at_prompt && game->turns > 1000 && table.waits > 100);
}

TEST(a_run_round_a_ring_of_passages_ends)
{
    struct table table;
    struct game *game = scene_set(&table);

    FOR_EACH_NEIGHBOR (at, ((struct point){18, 50}))
        if (at.y != 18 || at.x != 50)
            *level_tile(&game->level, at) = (struct tile){.glyph = GLYPH_PASSAGE, .number = 1, .passage = true};
    game->hero.at = (struct point){17, 49};
    game->hero.food = TALLY_CAP;
    game->options.on[OPTION_PASS_GO] = true;
    assert_false(table_play(&table, "L"));
    assert_true(game->command.at_prompt && game->turns > 1000);
}

TEST(a_name_is_only_text)
{
    struct table table;
    struct game *game = scene_set(&table);

    table_play(&table, "cc%s\n)\x10Ic", "~%s%n%s");
    assert_said(&table, "c) A +1,+1 mace called ~%s%n%s (weapon in hand)");
    table_play(&table, "cc\ncckept?\x1b");
    assert_string_equal(lore_label(game, pack_find(game, 'c')), "~%s%n%s");
    table_play(&table, "ccgone\x15tx\x7f%070d\r", 0);
    assert_int_equal(strspn(lore_label(game, pack_find(game, 'c')), "t0"), VIEW_TYPED_SIZE - 1);
}

TEST(each_part_of_a_split_stack_has_its_own_name)
{
    struct table table;
    struct game *game = scene_set(&table);

    table_play(&table, "ceone\ntlecetwo\n");
    assert_string_equal(lore_label(game, &game->floor.things[0].item), "one");
    assert_string_equal(lore_label(game, pack_find(game, 'e')), "two");
}

TEST(when_names_run_out_only_the_floor_loses_one)
{
    struct table table;
    struct game *game = scene_set(&table);
    int named = 0;

    table_play(&table, "ccsting\n");
    pack_find(game, 'e')->count = 2 * LABEL_COUNT;
    for (int i = 0; i < LABEL_COUNT + 8; i++) {
        game->hero.at.x = SCENE_LEFT + 1 + i / 2; /* So that each arrow has room to land. */
        table_play(&table, "ce%d\nt%ce", i, "jk"[i % 2]);
    }
    FOR_EACH_FLOOR_ITEM (thing, game)
        named += thing->item.label != 0;
    assert_true(game->floor.count > LABEL_COUNT && named == LABEL_COUNT - 1);
    assert_string_equal(lore_label(game, pack_find(game, 'c')), "sting");
    assert_string_equal(lore_label(game, pack_find(game, 'e')), "39");
}

TEST(a_monster_whose_goal_is_taken_goes_for_the_hero)
{
    struct table table;
    struct game *game = scene_set(&table);
    struct monster *yeti = scene_monster(&table, 'Y', 9);

    table_play(&table, "da");
    yeti->goal = (struct goal){GOAL_ITEM, game->floor.things[0].serial};
    table_play(&table, ",");
    assert_int_equal(yeti->goal.kind, GOAL_HERO);
}

/* The dragon moves first, and a flame that misses the hero goes on to the monster whose turn is next. */
TEST(the_round_goes_on_when_a_flame_kills_the_next_monster)
{
    struct table table;
    struct game *game = scene_set(&table);
    struct monster *last = scene_monster(&table, FLYTRAP, 9), *victim = scene_monster(&table, 'I', -1);
    bool rested = last->rested;

    victim->hit_points = 1;
    monster_provoke(game, last);
    monster_provoke(game, scene_monster(&table, DRAGON, 1));
    while (victim->id) {
        rested = last->rested;
        assert_false(table_play(&table, "."));
    }
    assert_int_not_equal(last->rested, rested);
    assert_int_equal(count_monsters(game), 2);
}

TEST(armor_that_is_stolen_while_being_put_on_is_not_worn)
{
    struct table table;
    struct game *game = scene_set(&table);
    struct monster *nymph;

    table_play(&table, "T");
    nymph = scene_monster(&table, NYMPH, 1);
    nymph->level = 100;
    pack_find(game, 'd')->hit_bonus = 0; /* Now the armor is the only magic that is not in use. */
    monster_provoke(game, nymph);
    table_play(&table, "Wb");
    assert_null(pack_find(game, 'b'));
    assert_int_equal(game->pack.in_use[SLOT_ARMOR], 0);
}

TEST(a_nymph_takes_one_from_a_stack)
{
    struct table table;
    struct game *game = scene_set(&table);
    struct monster *nymph = scene_monster(&table, NYMPH, 1);
    char potion = scene_give(&table, ITEM_POTION, POTION_HEALING);

    pack_find(game, potion)->count = 3;
    pack_find(game, 'd')->hit_bonus = 0;
    nymph->level = 100;
    monster_provoke(game, nymph);
    table_play(&table, ".");
    assert_int_equal(pack_find(game, potion)->count, 2);
    assert_int_equal(count_monsters(game), 0);
}

TEST(a_thrown_amulet_is_no_longer_held)
{
    struct table table;

    scene_set(&table);
    scene_tile(&table, 0)->glyph = GLYPH_STAIRS;
    assert_false(table_play(&table, "tl%c<", scene_give(&table, ITEM_AMULET, 0)));
    assert_said(&table, "bars the way");
    scene_give(&table, ITEM_AMULET, 0);
    assert_true(table_play(&table, "<"));
}

TEST(a_flood_of_timers_leaves_room_for_the_next_effect)
{
    struct table table;
    struct game *game = scene_set(&table);

    for (int i = 0; i < 2 * TIMER_SLOTS; i++) {
        timer_start(game, TIMER_DETECTION, PHASE_AFTER, 20);
        timer_start(game, TIMER_HALLUCINATION, PHASE_AFTER, 20);
    }
    table_play(&table, "q%c", scene_give(&table, ITEM_POTION, POTION_LEVITATION));
    assert_true(game->hero.levitating);
    table_play(&table, "40.");
    assert_false(game->hero.levitating);
}

TEST(nothing_flies_or_is_found_off_the_map)
{
    static const struct point corners[] = {
        {MAP_TOP, 0}, {MAP_TOP, SCREEN_COLUMNS - 1}, {MAP_BOTTOM, 0}, {MAP_BOTTOM, SCREEN_COLUMNS - 1}};
    struct table table;

    for (int i = 0; i < COUNT_OF(corners); i++) {
        struct game *game = scene_set(&table);
        char bolt = scene_give(&table, ITEM_WAND, WAND_COLD), summons = scene_give(&table, ITEM_WAND, WAND_TELEPORT_TO);

        pack_find(game, bolt)->charges = pack_find(game, summons)->charges = 8;
        game->hero.at = corners[i];
        *scene_tile(&table, 0) = (struct tile){.glyph = GLYPH_PASSAGE, .number = 1, .passage = true};
        for (const char *way = "hjklyubn"; *way; way++)
            table_play(&table, "t%cez%c%cz%c%c%c^%cf%cs", *way, *way, bolt, *way, summons, *way, *way, *way);
        table_play(&table, "r%c\x1b", scene_give(&table, ITEM_SCROLL, SCROLL_CREATE_MONSTER));
        assert_true(point_equal(game->hero.at, corners[i]));
        assert_int_equal(game->floor.count + count_monsters(game), 0);
        invariants_check_snapshot(&table);
    }
}

TEST(experience_stops_at_the_top_level)
{
    struct table table;
    struct game *game = scene_set(&table);

    table_play(&table, "\t\t\t\t");
    assert_int_equal(game->hero.level, TOP_LEVEL);
    game->hero.experience = TALLY_CAP;
    hero_gain_experience(game, 5000);
    assert_int_equal(game->hero.experience, TALLY_CAP);
}

TEST(no_key_reaches_a_shell_a_file_or_wizard_mode)
{
    struct table table;

    table_set(&table, numbered_origin(1, false));
    for (const char *key = "!S+"; *key; key++) {
        assert_false(table_play(&table, "%c", *key));
        assert_true(table.game.command.at_prompt);
    }
    assert_false(table.game.was_wizard);
    assert_int_equal(table.game.turns, 0);
}

TEST(a_crowded_level_takes_no_more_monsters)
{
    struct table table;
    struct game *game = scene_set(&table);

    for (int i = 0; i < MONSTER_CAPACITY; i++)
        monster_create(game, 'I', (struct point){SCENE_TOP + 1 + i % 7, SCENE_LEFT + 1 + i / 7 + (i >= 84 ? 6 : 0)});
    table_play(&table, "r%c\x1b", scene_give(&table, ITEM_SCROLL, SCROLL_CREATE_MONSTER));
    assert_said(&table, "something wails");
    assert_int_equal(count_monsters(game), MONSTER_CAPACITY);
}

TEST(a_cluttered_level_refuses_a_drop_and_loses_a_missile)
{
    struct table table;
    struct game *game = scene_set(&table);
    struct item gold = item_gold(1);

    while (!floor_is_full(game))
        floor_put(game, &gold, (struct point){SCENE_TOP + 1, SCENE_LEFT + 1});
    table_play(&table, "d");
    assert_true(game->command.at_prompt);
    table_play(&table, "tle");
    assert_said(&table, "lost among the clutter");
    assert_int_equal(game->floor.count, FLOOR_CAPACITY);
}

TEST(a_wanderer_with_nowhere_to_start_stays_away)
{
    struct table table;
    struct game *game = scene_set(&table);

    monster_send_wanderer(game);
    assert_int_equal(count_monsters(game), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(repeating_an_identify_scroll_asks_what_to_identify),
        cmocka_unit_test(again_forgets_an_item_that_is_gone),
        cmocka_unit_test(nonsense_creates_nothing),
        cmocka_unit_test(depth_stays_within_its_limits),
        cmocka_unit_test(an_empty_pack_takes_the_item_off_the_floor),
        cmocka_unit_test(a_fight_with_a_wall_ends),
        cmocka_unit_test(a_stalemate_that_keeps_talking_ends),
        cmocka_unit_test(a_run_round_a_ring_of_passages_ends),
        cmocka_unit_test(a_name_is_only_text),
        cmocka_unit_test(each_part_of_a_split_stack_has_its_own_name),
        cmocka_unit_test(when_names_run_out_only_the_floor_loses_one),
        cmocka_unit_test(a_monster_whose_goal_is_taken_goes_for_the_hero),
        cmocka_unit_test(the_round_goes_on_when_a_flame_kills_the_next_monster),
        cmocka_unit_test(armor_that_is_stolen_while_being_put_on_is_not_worn),
        cmocka_unit_test(a_nymph_takes_one_from_a_stack),
        cmocka_unit_test(a_thrown_amulet_is_no_longer_held),
        cmocka_unit_test(a_flood_of_timers_leaves_room_for_the_next_effect),
        cmocka_unit_test(nothing_flies_or_is_found_off_the_map),
        cmocka_unit_test(experience_stops_at_the_top_level),
        cmocka_unit_test(no_key_reaches_a_shell_a_file_or_wizard_mode),
        cmocka_unit_test(a_crowded_level_takes_no_more_monsters),
        cmocka_unit_test(a_cluttered_level_refuses_a_drop_and_loses_a_missile),
        cmocka_unit_test(a_wanderer_with_nowhere_to_start_stays_away),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
