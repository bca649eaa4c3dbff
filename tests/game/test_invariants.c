/* The invariants hold at every frame of seeded random games and of the regression games. */
#include "tests/fuzz/fuzz.h"
#include "tests/game/invariants.h"
#include "tests/game/monkey.h"
#include "tests/game/recording.h"
#include "tests/support/unit.h"
#include <glob.h>

static void check_all(struct table *table)
{
    invariants_check(table);
    if (table->game.over)
        invariants_check_outcome(table);
    else if (table->game.command.at_prompt && table->waits % (full_size() ? 2 : 32) == 0)
        invariants_check_snapshot(table);
}

/* Random play soon dies, and would never reach a crowded level or a full pack. */
static void check_and_heal(struct table *table)
{
    struct hero *hero = &table->game.hero;

    check_all(table);
    hero->hit_points = hero->max_hit_points = 500;
}

TEST(they_hold_in_random_games)
{
    int games = full_size() ? 2000 : 24, deepest = 0, fullest = 0;
    struct monkey monkey;
    uint8_t bytes[2000];
    uint64_t seed = 1;

    for (int i = 0; i < games; i++) {
        for (int j = 0; j < COUNT_OF(bytes); j++)
            bytes[j] = seeded_below(&seed, 256) | (j % 4 == 1 ? 0 : 0x80);
        monkey_sit(&monkey, bytes, sizeof bytes);
        monkey.table.watch = check_and_heal;
        monkey_play(&monkey);
        deepest = MAX(deepest, monkey.table.game.deepest);
        fullest = MAX(fullest, pack_load(&monkey.table.game));
    }
    assert_true(deepest > 30 && fullest == PACK_CAPACITY);
}

TEST(they_hold_in_the_regression_games)
{
    struct recording recording;
    struct table table;
    glob_t games;

    assert_int_equal(glob("tests/game/games/*.game", 0, NULL, &games), 0);
    for (char **path = games.gl_pathv; *path; path++) {
        assert_true(recording_load(&recording, *path));
        table_set(&table, recording.origin);
        table.patient = false;
        table.watch = check_all;
        table_play_bytes(&table, recording.keys, recording.count);
        assert_true(table.waits >= (int)recording.count);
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
