/* The invariants hold at every frame of seeded random games and of the regression games. */
#include "tests/fuzz/fuzz.h"
#include "tests/game/invariants.h"
#include "tests/game/random_player.h"
#include "tests/game/recording.h"
#include "tests/support/unit.h"
#include <glob.h>

static void check_all(struct harness *harness)
{
    invariants_check(harness);
    if (harness->game.over)
        invariants_check_outcome(harness);
    else if (harness->host.view.wait == WAIT_COMMAND && harness->waits % (full_size() ? 2 : 32) == 0)
        invariants_check_snapshot(harness);
}

/* Random play soon dies, and would never reach a crowded level or a full pack. */
static void check_and_heal(struct harness *harness)
{
    struct hero *hero = &harness->game.hero;

    check_all(harness);
    hero->hit_points = hero->max_hit_points = 500;
}

TEST(they_hold_in_random_games)
{
    int games = full_size() ? 2000 : 24, deepest = 0, fullest = 0;
    struct random_player player;
    uint8_t bytes[2000];
    uint64_t seed = 1;

    for (int i = 0; i < games; i++) {
        for (int j = 0; j < COUNT_OF(bytes); j++)
            bytes[j] = seeded_below(&seed, 256) | (j % 4 == 1 ? 0 : 0x80);
        random_player_init(&player, bytes, sizeof bytes);
        player.harness.on_frame = check_and_heal;
        random_player_play(&player);
        deepest = MAX(deepest, player.harness.game.deepest);
        fullest = MAX(fullest, pack_load(&player.harness.game));
    }
    assert_true(deepest > 30 && fullest == PACK_CAPACITY);
}

TEST(they_hold_in_the_regression_games)
{
    struct recording recording;
    struct harness harness;
    glob_t games;

    assert_int_equal(glob("tests/game/games/*.game", 0, NULL, &games), 0);
    for (char **path = games.gl_pathv; *path; path++) {
        assert_true(recording_load(&recording, *path));
        harness_init(&harness, recording.origin);
        harness.auto_dismiss = false;
        harness.on_frame = check_all;
        harness_play_bytes(&harness, recording.keys, recording.count);
        assert_true(harness.waits >= (int)recording.count);
    }
    globfree(&games);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_hold_in_random_games),
        cmocka_unit_test(they_hold_in_the_regression_games),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
