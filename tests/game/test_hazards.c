/* What crashes, hangs or corrupts the original. */
#include "game/capped_sum.h"
#include "tests/game/invariants.h"
#include "tests/game/scene.h"
#include "tests/support/unit.h"

TEST(repeating_an_identify_scroll_asks_what_to_identify)
{
    struct harness harness;
    struct game *game = scene_init(&harness);
    char first = scene_give(&harness, ITEM_POTION, POTION_POISON),
         second = scene_give(&harness, ITEM_POTION, POTION_HASTE);
    char scroll = scene_give(&harness, ITEM_SCROLL, SCROLL_IDENTIFY_POTION);

    scene_give(&harness, ITEM_SCROLL, SCROLL_IDENTIFY_POTION);
    harness_play(&harness, "r%c%ca%c", scroll, first, second);
    assert_true(knowledge_of(game, pack_find(game, first))->known &&
                knowledge_of(game, pack_find(game, second))->known);
    assert_null(pack_find(game, scroll));
}

TEST(again_forgets_an_item_that_is_gone)
{
    struct harness harness;
    struct game *game = scene_init(&harness);
    char potion = scene_give(&harness, ITEM_POTION, POTION_HEALING);

    scene_give(&harness, ITEM_POTION, POTION_HEALING);
    harness_play(&harness, "q%ca", potion);
    assert_int_equal(scene_give(&harness, ITEM_POTION, POTION_POISON), potion);
    harness_play(&harness, "a");
    assert_said(&harness, "no more of that");
    assert_non_null(pack_find(game, potion));
}

TEST(nonsense_creates_nothing)
{
    static const char *const answers[] = {"x0", "!z", "!e", "?i", ")9", "]8", ":2", "=-", "\x1b\x1b", "\xff\xff"};
    struct harness harness;
    struct game *game = scene_init(&harness);

    for (int i = 0; i < COUNT_OF(answers); i++) {
        harness_play(&harness, "C%s", answers[i]);
        assert_said(&harness, "no such thing");
        assert_int_equal(game->pack.count, 5);
    }
}

TEST(an_empty_pack_takes_the_item_off_the_floor)
{
    struct harness harness;
    struct game *game = scene_init(&harness);

    harness_play(&harness, "daldbldclddlde");
    assert_int_equal(game->pack.count, 0);
    assert_int_equal(game->floor.count, 5);
    harness_play(&harness, ",,");
    assert_int_equal(game->pack.count, 1);
    assert_int_equal(game->floor.count, 4);
    assert_int_equal(scene_tile(&harness, 0)->glyph, GLYPH_FLOOR);
}

/* The fight goes on the way that was typed, though confusion has bent the aim onto a monster somewhere else. */
TEST(a_fight_with_a_wall_ends)
{
    struct harness harness;
    struct game *game = scene_init(&harness);

    harness_play(&harness, "H");
    game->command.fighting = true;
    game->command.at_prompt = false;
    assert_false(harness_play(&harness, " "));
    assert_true(game->command.at_prompt && !game->command.fighting);
}

/* Neither side can do harm, the Amulet keeps hunger away, and each freezing asks for a key that ends nothing. */
TEST(a_stalemate_that_keeps_talking_ends)
{
    struct harness harness;
    struct game *game = scene_init(&harness);

    scene_give(&harness, ITEM_AMULET, 0);
    scene_monster(&harness, ICE_MONSTER, 1);
    pack_in_slot(game, SLOT_ARMOR)->armor_class = 0;
    game->hero.alert = true;
    assert_false(harness_play(&harness, "waFl"));
    assert_true(game->command.at_prompt && game->turns > 1000 && harness.waits > 100);
}

TEST(a_run_round_a_ring_of_passages_ends)
{
    struct harness harness;
    struct game *game = scene_init(&harness);

    FOR_EACH_NEIGHBOR (at, ((struct point){18, 50}))
        if (at.y != 18 || at.x != 50)
            *level_tile(&game->level, at) = (struct tile){.glyph = GLYPH_PASSAGE, .number = 1, .passage = true};
    game->hero.at = (struct point){17, 49};
    game->hero.food = SUM_CAP;
    game->options.on[OPTION_PASS_GO] = true;
    assert_false(harness_play(&harness, "L"));
    assert_true(game->command.at_prompt && game->turns > 1000);
}

TEST(a_name_is_only_text)
{
    struct harness harness;
    struct game *game = scene_init(&harness);

    harness_play(&harness, "cc%s\n)\x10Ic", "~%s%n%s");
    assert_said(&harness, "c) A +1,+1 mace called ~%s%n%s (weapon in hand)");
    harness_play(&harness, "cc\ncckept?\x1b");
    assert_string_equal(knowledge_label(game, pack_find(game, 'c')), "~%s%n%s");
    harness_play(&harness, "ccgone\x15tx\x7f%070d\r", 0);
    assert_int_equal(strspn(knowledge_label(game, pack_find(game, 'c')), "t0"), VIEW_TYPED_SIZE - 1);
}

TEST(each_part_of_a_split_stack_has_its_own_name)
{
    struct harness harness;
    struct game *game = scene_init(&harness);

    harness_play(&harness, "ceone\ntlecetwo\n");
    assert_string_equal(knowledge_label(game, &game->floor.items[0].item), "one");
    assert_string_equal(knowledge_label(game, pack_find(game, 'e')), "two");
}

TEST(a_monster_whose_goal_is_taken_goes_for_the_hero)
{
    struct harness harness;
    struct game *game = scene_init(&harness);
    struct monster *yeti = scene_monster(&harness, 'Y', 9);

    harness_play(&harness, "da");
    yeti->goal = (struct goal){GOAL_ITEM, game->floor.items[0].serial};
    harness_play(&harness, ",");
    assert_int_equal(yeti->goal.kind, GOAL_HERO);
}

/* The dragon moves first, and a flame that misses the hero goes on to the monster whose turn is next. */
TEST(the_round_goes_on_when_a_flame_kills_the_next_monster)
{
    struct harness harness;
    struct game *game = scene_init(&harness);
    struct monster *last = scene_monster(&harness, FLYTRAP, 9), *victim = scene_monster(&harness, 'I', -1);
    bool rested = last->rested;

    victim->hit_points = 1;
    monster_provoke(game, last);
    monster_provoke(game, scene_monster(&harness, DRAGON, 1));
    while (victim->id) {
        rested = last->rested;
        assert_false(harness_play(&harness, "."));
    }
    assert_int_not_equal(last->rested, rested);
    assert_int_equal(scene_count_monsters(game), 2);
}

TEST(armor_that_is_stolen_while_being_put_on_is_not_worn)
{
    struct harness harness;
    struct game *game = scene_init(&harness);
    struct monster *nymph;

    harness_play(&harness, "T");
    nymph = scene_monster(&harness, NYMPH, 1);
    nymph->level = 100;
    pack_find(game, 'd')->hit_bonus = 0; /* Now the armor is the only magic that is not in use. */
    monster_provoke(game, nymph);
    harness_play(&harness, "Wb");
    assert_null(pack_find(game, 'b'));
    assert_int_equal(game->pack.in_use[SLOT_ARMOR], 0);
}

TEST(a_nymph_takes_one_from_a_stack)
{
    struct harness harness;
    struct game *game = scene_init(&harness);
    struct monster *nymph = scene_monster(&harness, NYMPH, 1);
    char potion = scene_give(&harness, ITEM_POTION, POTION_HEALING);

    pack_find(game, potion)->count = 3;
    pack_find(game, 'd')->hit_bonus = 0;
    nymph->level = 100;
    monster_provoke(game, nymph);
    harness_play(&harness, ".");
    assert_int_equal(pack_find(game, potion)->count, 2);
    assert_int_equal(scene_count_monsters(game), 0);
}

TEST(a_thrown_amulet_is_no_longer_held)
{
    struct harness harness;

    scene_init(&harness);
    scene_tile(&harness, 0)->glyph = GLYPH_STAIRS;
    assert_false(harness_play(&harness, "tl%c<", scene_give(&harness, ITEM_AMULET, 0)));
    assert_said(&harness, "bars the way");
    scene_give(&harness, ITEM_AMULET, 0);
    assert_true(harness_play(&harness, "<"));
}

TEST(nothing_flies_or_is_found_off_the_map)
{
    static const struct point corners[] = {
        {MAP_TOP, 0}, {MAP_TOP, SCREEN_COLUMNS - 1}, {MAP_BOTTOM, 0}, {MAP_BOTTOM, SCREEN_COLUMNS - 1}};
    struct harness harness;

    for (int i = 0; i < COUNT_OF(corners); i++) {
        struct game *game = scene_init(&harness);
        char bolt = scene_give(&harness, ITEM_WAND, WAND_COLD),
             summons = scene_give(&harness, ITEM_WAND, WAND_TELEPORT_TO);

        pack_find(game, bolt)->charges = pack_find(game, summons)->charges = 8;
        game->hero.at = corners[i];
        *scene_tile(&harness, 0) = (struct tile){.glyph = GLYPH_PASSAGE, .number = 1, .passage = true};
        for (const char *way = "hjklyubn"; *way; way++)
            harness_play(&harness, "t%cez%c%cz%c%c%c^%cf%cs", *way, *way, bolt, *way, summons, *way, *way, *way);
        harness_play(&harness, "r%c\x1b", scene_give(&harness, ITEM_SCROLL, SCROLL_CREATE_MONSTER));
        assert_true(point_equal(game->hero.at, corners[i]));
        assert_int_equal(game->floor.count + scene_count_monsters(game), 0);
        invariants_check_snapshot(&harness);
    }
}

TEST(no_key_reaches_a_shell_a_file_or_wizard_mode)
{
    struct harness harness;

    harness_init(&harness, numbered_origin(1, false));
    for (const char *key = "!S+"; *key; key++) {
        assert_false(harness_play(&harness, "%c", *key));
        assert_true(harness.game.command.at_prompt);
    }
    assert_false(harness.game.was_wizard);
    assert_int_equal(harness.game.turns, 0);
}

TEST(a_wanderer_with_nowhere_to_start_stays_away)
{
    struct harness harness;
    struct game *game = scene_init(&harness);

    monster_send_wanderer(game);
    assert_int_equal(scene_count_monsters(game), 0);
}

TEST(a_teleport_with_nowhere_to_go_leaves_the_hero_in_place)
{
    struct harness harness;
    struct game *game = scene_init(&harness);
    struct point from = game->hero.at;

    game->level.rooms[0].size = (struct point){3, 3}; /* One cell of floor. */
    monster_create(game, 'I', (struct point){SCENE_TOP + 1, SCENE_LEFT + 1});
    harness_play(&harness, "\x14");
    assert_true(game->command.at_prompt && point_equal(game->hero.at, from));
}

TEST(a_monster_that_its_cell_has_forgotten_can_be_provoked)
{
    struct harness harness;
    struct game *game = scene_init(&harness);
    struct monster *forgotten = scene_monster(&harness, 'I', 5);

    scene_tile(&harness, 5)->monster = 0;
    monster_provoke_all(game);
    assert_true(forgotten->awake);
}

TEST(a_bolt_does_six_dice_of_six)
{
    enum { DICE = 6, SIDES = 6, STRENGTH_BONUS = 1, HITS = 200, MEAN = DICE * (SIDES + 1) / 2 };
    struct harness harness;
    struct game *game = scene_init(&harness);
    struct monster *target = scene_monster(&harness, FLYTRAP, 3);
    struct item *wand = pack_find(game, scene_give(&harness, ITEM_WAND, WAND_COLD));
    int total = 0;

    wand->charges = INT16_MAX;
    target->level = -100; /* So that it never dodges. */
    for (int hit = 0; hit < HITS; hit++) {
        int before = target->hit_points, damage;

        harness_play(&harness, "zl%c", wand->letter);
        damage = before - target->hit_points - STRENGTH_BONUS;
        assert_in_range(damage, DICE, DICE * SIDES);
        total += damage;
    }
    assert_in_range(total, (MEAN - 1) * HITS, (MEAN + 1) * HITS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(repeating_an_identify_scroll_asks_what_to_identify),
        cmocka_unit_test(again_forgets_an_item_that_is_gone),
        cmocka_unit_test(nonsense_creates_nothing),
        cmocka_unit_test(an_empty_pack_takes_the_item_off_the_floor),
        cmocka_unit_test(a_fight_with_a_wall_ends),
        cmocka_unit_test(a_stalemate_that_keeps_talking_ends),
        cmocka_unit_test(a_run_round_a_ring_of_passages_ends),
        cmocka_unit_test(a_name_is_only_text),
        cmocka_unit_test(each_part_of_a_split_stack_has_its_own_name),
        cmocka_unit_test(a_monster_whose_goal_is_taken_goes_for_the_hero),
        cmocka_unit_test(the_round_goes_on_when_a_flame_kills_the_next_monster),
        cmocka_unit_test(armor_that_is_stolen_while_being_put_on_is_not_worn),
        cmocka_unit_test(a_nymph_takes_one_from_a_stack),
        cmocka_unit_test(a_thrown_amulet_is_no_longer_held),
        cmocka_unit_test(nothing_flies_or_is_found_off_the_map),
        cmocka_unit_test(no_key_reaches_a_shell_a_file_or_wizard_mode),
        cmocka_unit_test(a_wanderer_with_nowhere_to_start_stays_away),
        cmocka_unit_test(a_teleport_with_nowhere_to_go_leaves_the_hero_in_place),
        cmocka_unit_test(a_monster_that_its_cell_has_forgotten_can_be_provoked),
        cmocka_unit_test(a_bolt_does_six_dice_of_six),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
