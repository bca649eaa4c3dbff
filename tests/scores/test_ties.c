/* Ranks and bests stay right while games leave and join long runs of ties, however far the chores have got. */
#include "scores/rankings.h"
#include "scores/reports/boards.h"
#include "scores/upkeep.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/database.h"

enum { GAMES = 2400, PLAYERS = 3 };

static struct database *fill(uint64_t *seed)
{
    struct database *database = database_with_guests(PLAYERS);

    for (int game = 1; game <= GAMES; game++) {
        database_run(database,
                     "INSERT INTO games (player, standing, ending, killer, gold, depth, deepest, ended)"
                     " VALUES (?, ?, ?, 0, ?, 1, 1, 0)",
                     1 + seeded_below(seed, PLAYERS), STANDING_UNCONFIRMED, ENDING_QUIT, game % 40 ? game % 2 : game);
        if (seeded_below(seed, 8) != 0)
            results_judge(database, game, true);
    }
    return database;
}

static void assert_right(struct database *database)
{
    sqlite3_stmt *row =
        database_query(database, "SELECT id FROM games WHERE standing = ? ORDER BY gold DESC, id", STANDING_RANKED);
    int64_t rank = 0;

    while (database_step(database, row)) {
        rank++;
        assert_int_equal(rankings_place(database, sqlite3_column_int64(row, 0)).rank, rank);
    }
    assert_int_equal(boards_size(database, (struct board){.kind = BOARD_ALL}), rank);
    assert_int_equal(database_number(database,
                                     "SELECT count(*) FROM bests WHERE game = (SELECT id FROM games"
                                     " WHERE player = owner AND standing = ? ORDER BY gold DESC, id)",
                                     STANDING_RANKED),
                     PLAYERS);
    assert_false(database_failed(database));
}

static int64_t count_shifts(struct database *database)
{
    return database_number(database, "SELECT count(*) FROM tie_shifts");
}

static void test_ranks_are_right_at_every_stage(void **state)
{
    uint64_t seed = 1;
    struct database *database = fill(&seed);
    struct upkeep upkeep = {0};

    (void)state;
    for (int round = 0; round < 12; round++) {
        for (int i = 0; i < 60; i++) {
            int64_t game = 1 + seeded_below(&seed, GAMES);

            if (seeded_below(&seed, 3) == 0)
                results_remove(database, game);
            else
                results_judge(database, game, true);
            if (seeded_below(&seed, 2) == 0)
                boards_shift_some_ties(database);
        }
        results_remove(database, database_number(database, "SELECT game FROM bests ORDER BY gold DESC"));
        assert_true(count_shifts(database) > 0);
        assert_right(database);
    }
    while (upkeep_step(database, &upkeep, false) != CHORE_NONE)
        continue;
    assert_int_equal(count_shifts(database), 0);
    assert_right(database);
    database_close(database);
}

static void test_a_removal_changes_few_rows(void **state)
{
    uint64_t seed = 2;
    struct database *database = fill(&seed);
    int before = sqlite3_total_changes(database_handle(database));

    (void)state;
    assert_true(results_remove(database, database_number(database, "SELECT min(game) FROM places")));
    assert_in_range(sqlite3_total_changes(database_handle(database)) - before, 1, GAMES / 2);
    database_close(database);
}

static void test_what_is_derived_can_be_rebuilt(void **state)
{
    uint64_t seed = 3;
    struct database *database = fill(&seed);

    (void)state;
    results_remove(database, 3);
    database_execute(database,
                     "DELETE FROM places WHERE game % 7 = 0; DELETE FROM bests; UPDATE counts_by_place SET games = 5");
    results_rebuild(database);
    assert_right(database);
    assert_int_equal(database_number(database, "SELECT sum(games) FROM counts_by_player"),
                     boards_size(database, (struct board){.kind = BOARD_ALL}));
    database_close(database);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_ranks_are_right_at_every_stage),
        cmocka_unit_test(test_a_removal_changes_few_rows),
        cmocka_unit_test(test_what_is_derived_can_be_rebuilt),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
