/* Every level of a shared dungeon is the same for everyone, however they played the ones before. */
#include "game/actors/hunger.h"
#include "game/snapshot.h"
#include "game/world/descent.h"
#include "game/world/traps.h"
#include "protocol/text.h"
#include "tests/fuzz/fuzz.h"
#include "tests/game/scene.h"
#include "tests/support/unit.h"

enum { BOTTOM = 29, PLAN_SIZE = 16384, KEYS_PER_LEVEL = 60 };

enum style { AGGRAVATES = 1, HALLUCINATES = 2, FALLS = 4, FIGHTS = 8, RESTORES = 16, WIZARD = 32, EVERY_STYLE = 63 };

/* All that was dug, as text, so that a failure shows what differs. */
struct plan {
    char text[PLAN_SIZE];
};

#define NOTE(plan, ...) text_append((plan)->text, PLAN_SIZE, __VA_ARGS__)

static void note_item(struct plan *plan, const struct item *item)
{
    NOTE(plan, "item %d %d x%d %+d %+d %d %d\n", item->class, item->kind, item->count, item->hit_bonus,
         item->damage_bonus, item->bonus, item->cursed);
}

/* The Amulet is left out, since it is there only for one who has none. */
static void survey(struct game *game, struct plan *plan)
{
    plan->text[0] = '\0';
    NOTE(plan, "depth %d, arrival %d,%d\n", game->depth, game->hero.at.y, game->hero.at.x);
    for (int y = MAP_TOP; y <= MAP_BOTTOM; y++) {
        char row[3 * SCREEN_COLUMNS + 1] = "", *end = row;

        for (const struct tile *tile = game->level.tiles[y]; tile < game->level.tiles[y] + SCREEN_COLUMNS; tile++) {
            char ground = tile->passage ? GLYPH_PASSAGE : GLYPH_FLOOR;

            *end++ = tile->glyph == GLYPH_AMULET ? ground : tile->glyph;
            *end++ = (char)((tile->hidden ? 'A' : 'a') + tile->number);
        }
        NOTE(plan, "%s\n", row);
    }
    for (const struct room *room = game->level.rooms; room < game->level.rooms + ROOM_COUNT; room++)
        NOTE(plan, "room %d %d %d\n", room->dark, room->gone, room->maze);
    FOR_EACH_MONSTER (monster, game)
        NOTE(plan, "%c as %c at %d,%d: %d %d\n", monster->species, monster->disguise, monster->at.y, monster->at.x,
             monster->hit_points, monster->mean);
    for (const struct floor_item *thing = game->floor.items; thing < game->floor.items + game->floor.count; thing++)
        if (thing->item.class != ITEM_AMULET) {
            NOTE(plan, "%d,%d %d ", thing->at.y, thing->at.x, thing->carrier);
            note_item(plan, &thing->item);
        }
    assert_true(strlen(plan->text) < PLAN_SIZE - 1);
}

static struct game *enter(struct harness *harness, int dungeon, int player, bool wizard)
{
    harness_init(harness, (struct origin){.rules = RULES_VERSION,
                                          .kind = DUNGEON_SHARED,
                                          .seed = {player, 1},
                                          .shared_seed = {dungeon, dungeon >> 8},
                                          .wizard = wizard,
                                          .options = default_options});
    harness_play(harness, "%s", "");
    return &harness->game;
}

static int count_amulets(struct game *game)
{
    int count = 0;

    FOR_EACH_FLOOR_ITEM (thing, game)
        count += thing->item.class == ITEM_AMULET;
    return count;
}

static void take_stairs(struct harness *harness, char key)
{
    struct game *game = &harness->game;

    game->hero.at = game->level.stairs;
    level_tile(&game->level, game->hero.at)->glyph = GLYPH_STAIRS;
    (key == '>' ? descent_go_down : descent_go_up)(game);
}

static void fall(struct game *game)
{
    *level_tile(&game->level, game->hero.at) = (struct tile){.glyph = GLYPH_TRAP, .number = TRAP_DOOR};
    traps_spring(game, game->hero.at);
}

/* Walks, searches and fights at random. Trap doors are shut, so that each level is surveyed before anything moves. */
static void roam(struct harness *harness, uint64_t *dice)
{
    struct game *game = &harness->game;

    for (int y = MAP_TOP; y <= MAP_BOTTOM; y++)
        for (struct tile *tile = game->level.tiles[y]; tile < game->level.tiles[y] + SCREEN_COLUMNS; tile++)
            if (tile->glyph == GLYPH_FLOOR && tile->number == TRAP_DOOR)
                tile->hidden = false;
    for (int i = 0; i < KEYS_PER_LEVEL; i++) {
        game->hero.hit_points = game->hero.max_hit_points = SCENE_HIT_POINTS;
        game->hero.food = STOMACH_AT_START;
        game->hero.experience = 1000000;
        game->hero.level = 18;
        pack_in_slot(game, SLOT_ARMOR)->armor_class = -30; /* Or ice monsters would freeze him to death. */
        assert_false(harness_play(harness, "%c", "hjklyubnHJKLs"[seeded_below(dice, 13)]));
    }
}

static void restore(struct harness *harness)
{
    uint8_t snapshot[SNAPSHOT_ROOM];
    size_t size;

    harness_play(harness, " ");
    size = harness_save(harness, snapshot);
    assert_true(snapshot_load(&harness->game, snapshot, size));
    harness_play(harness, " ");
}

static void play_level(struct harness *harness, unsigned style, uint64_t *dice)
{
    if (style & FIGHTS)
        roam(harness, dice);
    if (style & RESTORES)
        restore(harness);
    harness->game.hero.hallucinating = style & HALLUCINATES;
}

/* Empties the pack first, since roaming may have filled it. */
static void equip(struct harness *harness, unsigned style)
{
    struct pack *pack = &harness->game.pack;

    *pack = (struct pack){0};
    pack->in_use[SLOT_ARMOR] = scene_give(harness, ITEM_ARMOR, ARMOR_RING_MAIL);
    if (style & AGGRAVATES)
        pack->in_use[SLOT_LEFT_HAND] = scene_give(harness, ITEM_RING, RING_AGGRAVATE);
}

static void compare_journey(int dungeon, unsigned style, const struct plan down[], const struct plan up[])
{
    struct harness harness;
    struct game *game = enter(&harness, dungeon, (int)style + 1, style & WIZARD);
    uint64_t dice = style;
    struct plan plan;

    survey(game, &plan);
    assert_string_equal(plan.text, down[1].text);
    equip(&harness, style);
    for (int depth = 2; depth <= BOTTOM; depth++) {
        play_level(&harness, style, &dice);
        if (depth == AMULET_DEPTH + 1) { /* Takes it, and goes up and down again before going on. */
            equip(&harness, style);
            scene_give(&harness, ITEM_AMULET, 0);
            take_stairs(&harness, '<');
            take_stairs(&harness, '>');
            survey(game, &plan);
            assert_string_not_equal(plan.text, down[AMULET_DEPTH].text);
        }
        if (style & FALLS)
            fall(game);
        else
            take_stairs(&harness, '>');
        survey(game, &plan);
        assert_string_equal(plan.text, down[depth].text);
        assert_int_equal(count_amulets(game), depth >= AMULET_DEPTH && !pack_has_amulet(game));
        if (style & AGGRAVATES)
            FOR_EACH_MONSTER (monster, game)
                assert_true(monster->awake);
    }
    for (int depth = BOTTOM - 1; depth >= 1; depth--) {
        play_level(&harness, style & ~FIGHTS, &dice);
        take_stairs(&harness, '<');
        survey(game, &plan);
        if (depth < AMULET_DEPTH - 1)
            assert_string_equal(plan.text, up[depth].text);
    }
}

/* The plans come from a hero who does nothing but take the stairs, and leaves every Amulet until the bottom. */
static void survey_journey(int dungeon, struct plan down[], struct plan up[])
{
    struct harness harness;
    struct game *game = enter(&harness, dungeon, 0, false);

    survey(game, &down[1]);
    for (int depth = 2; depth <= BOTTOM; depth++) {
        take_stairs(&harness, '>');
        survey(game, &down[depth]);
        assert_int_equal(count_amulets(game), depth >= AMULET_DEPTH);
    }
    scene_give(&harness, ITEM_AMULET, 0);
    for (int depth = BOTTOM - 1; depth >= 1; depth--) {
        take_stairs(&harness, '<');
        survey(game, &up[depth]);
        assert_string_not_equal(up[depth].text, down[depth].text);
    }
}

TEST(every_level_is_the_same_however_the_others_were_played)
{
    static const unsigned styles[] = {AGGRAVATES, HALLUCINATES, FALLS, FIGHTS, RESTORES, WIZARD, EVERY_STYLE};
    struct plan *down = test_calloc(BOTTOM + 1, sizeof *down), *up = test_calloc(BOTTOM + 1, sizeof *up);

    for (int dungeon = 0; dungeon < (full_size() ? 500 : 6); dungeon++) {
        survey_journey(dungeon, down, up);
        for (int i = 0; i < COUNT_OF(styles); i++)
            compare_journey(dungeon, styles[i], down, up);
    }
    test_free(down);
    test_free(up);
}

TEST(the_pack_and_the_look_of_things_are_shared_but_not_the_dice)
{
    struct harness first, second;
    struct game *one = enter(&first, 1, 1, false), *other = enter(&second, 1, 2, false);
    struct plan packs[2] = {0};

    FOR_EACH_PACK_ITEM (item, one)
        note_item(&packs[0], item);
    FOR_EACH_PACK_ITEM (item, other)
        note_item(&packs[1], item);
    assert_string_equal(packs[0].text, packs[1].text);
    assert_memory_equal(&one->appearance, &other->appearance, sizeof one->appearance);
    assert_int_not_equal(random_below(one, INT32_MAX), random_below(other, INT32_MAX));
}

TEST(another_seed_is_another_dungeon)
{
    struct harness harness;
    struct plan plans[2];

    for (int i = 0; i < 2; i++)
        survey(enter(&harness, i, 1, false), &plans[i]);
    assert_string_not_equal(plans[0].text, plans[1].text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_level_is_the_same_however_the_others_were_played),
        cmocka_unit_test(the_pack_and_the_look_of_things_are_shared_but_not_the_dice),
        cmocka_unit_test(another_seed_is_another_dungeon),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
