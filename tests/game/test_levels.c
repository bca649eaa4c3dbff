/* Every level gets dug, and can be played. */
#include "game/world/descent.h"
#include "protocol/view/commands.h"
#include "tests/fuzz/fuzz.h"
#include "tests/game/harness.h"
#include "tests/support/unit.h"

enum { DEEPEST_TESTED = 60, STRAIGHT_DIRECTIONS = 4 };

struct reach {
    bool cells[SCREEN_ROWS][SCREEN_COLUMNS];
};

/* Secrets count as open, since searching finds them. A diagonal step never opens a way that straight ones do not. */
static void flood(struct level *level, struct point at, struct reach *reach)
{
    const struct tile *tile = level_tile(level, at);

    if (!level_contains(at) || reach->cells[at.y][at.x] || !(tile->hidden || glyph_is_open(tile->glyph)))
        return;
    reach->cells[at.y][at.x] = true;
    for (int i = 0; i < STRAIGHT_DIRECTIONS; i++)
        flood(level, point_add(at, directions[i].step), reach);
}

static bool is_playable(struct game *game)
{
    struct level *level = &game->level;
    struct reach reach = {0};
    bool has_amulet = false;

    flood(level, game->hero.at, &reach);
    FOR_EACH_FLOOR_ITEM (thing, game) {
        if (!reach.cells[thing->at.y][thing->at.x])
            return false;
        has_amulet |= thing->item.class == ITEM_AMULET;
    }
    return reach.cells[level->stairs.y][level->stairs.x] && level_tile(level, level->stairs)->glyph == GLYPH_STAIRS &&
           !monster_at(game, game->hero.at) && has_amulet == (game->depth >= AMULET_DEPTH);
}

TEST(the_stairs_and_all_loot_can_be_reached)
{
    int levels = full_size() ? 1000000 : 12000;
    struct harness harness;
    uint64_t seed = 1;

    harness_init(&harness, numbered_origin(1, false));
    harness_play(&harness, " ");
    for (int i = 0; i < levels; i++) {
        /* Each level starts from fresh dice, so that one which fails can be dug again alone. */
        struct origin origin = {.kind = i / DEEPEST_TESTED % 4 != 0 ? DUNGEON_NUMBERED : DUNGEON_OWN,
                                .dungeon = seeded_below(&seed, UINT32_MAX)};

        memcpy(origin.seed, &origin.dungeon, sizeof origin.dungeon);
        random_init(&harness.game.random, &origin);
        harness.game.deepest = harness.game.foodless_levels = 0;
        descent_to(&harness.game, 1 + i % DEEPEST_TESTED);
        if (!is_playable(&harness.game))
            fail_msg("depth %d, from %s %u", harness.game.depth, origin.kind == DUNGEON_NUMBERED ? "state" : "seed",
                     origin.dungeon);
    }
}

/* The original looks for a doorway only between the corners, and so looks for ever. */
TEST(a_maze_that_touches_a_side_only_at_its_corner_is_joined_there)
{
    struct harness harness;
    int met = 0;

    harness_init(&harness, numbered_origin(1, false));
    harness_play(&harness, " ");
    for (uint32_t dice = 0; met < 3; dice++) {
        harness.game.random = (struct random){.own.seed = {dice, dice >> 8, dice >> 16}};
        descent_to(&harness.game, 20);
        if (harness.game.random.own.drawn >= ENDLESS_TRIES) {
            assert_true(is_playable(&harness.game));
            met++;
        }
        assert_in_range(dice, 0, 100000);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_stairs_and_all_loot_can_be_reached),
        cmocka_unit_test(a_maze_that_touches_a_side_only_at_its_corner_is_joined_there),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
