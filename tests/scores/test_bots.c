/* A declared bot's games change boards in a chore, from data of schema 8, whatever happens while it runs. */
#include "scores/accounts.h"
#include "scores/bots.h"
#include "scores/check.h"
#include "scores/deletion.h"
#include "scores/rankings.h"
#include "scores/reports/boards.h"
#include "scores/schema.h"
#include "scores/upkeep.h"
#include "tests/support/unit.h"

enum { GAMES = 600, ROBBIE = 1, ADA = 2, BEFORE_BOTS = 8 };

/* They take turns, and the later game has the more gold. Robbie's last but one was played by a bot's hello. */
static int set_up(void **state)
{
    struct database *database = *state = database_connect(":memory:", DATABASE_WRITE);

    database_migrate(database, BEFORE_BOTS);
    database_begin(database, true);
    for (int id = ROBBIE; id <= ADA; id++)
        accounts_create(database, &(struct account){.id = id, .key_hash = {(uint8_t)id}}, 1);
    for (int game = 1; game <= GAMES; game++)
        database_run(database,
                     "INSERT INTO games (player, standing, ending, killer, gold, depth, deepest, turns, ended)"
                     " VALUES (?, ?, ?, 0, ?, 1, 1, 1, 0)",
                     game % 2 ? ADA : ROBBIE, STANDING_UNCONFIRMED, ENDING_QUIT, game);
    assert_true(database_commit(database));
    database_migrate(database, SCHEMA_VERSION);
    database_begin(database, true);
    database_run(database, "UPDATE games SET bot_played = 1 WHERE id = ?", GAMES - 2);
    for (int game = 1; game <= GAMES; game++)
        results_judge(database, game, true);
    return 0;
}

static int tear_down(void **state)
{
    assert_true(database_commit(*state));
    assert_int_equal(check_rows(*state, stderr), 0);
    database_close(*state);
    return 0;
}

static void assert_best(struct database *database, int64_t game)
{
    struct table table;

    for (int per_player = 0; per_player <= 1; per_player++) {
        rankings_top(database, (struct table_rules){10, .best_per_player = per_player}, &table);
        assert_int_equal(table.lines[0].game, game);
        for (int i = 0; i < table.count; i++)
            assert_false(table.lines[i].bot);
    }
}

static void assert_bots_have_at_last(struct database *database, int games)
{
    struct upkeep upkeep = {0};

    while (upkeep_step(database, &upkeep, false) != CHORE_NONE)
        continue;
    assert_int_equal(boards_size(database, boards_main(true)), games);
    assert_int_equal(boards_size(database, boards_main(false)), GAMES - games);
}

static void test_the_top_ten_is_right_before_the_chore_is_done(void **state)
{
    assert_best(*state, GAMES);
    assert_true(bots_declare(*state, ROBBIE, true));
    assert_int_equal(rankings_place(*state, GAMES).standing, STANDING_RANKED);
    assert_best(*state, GAMES - 1);
    assert_bots_have_at_last(*state, GAMES / 2);
    assert_int_equal(rankings_place(*state, 2).rank, GAMES / 2);
    assert_true(bots_declare(*state, ROBBIE, false));
    assert_bots_have_at_last(*state, 1);
    assert_best(*state, GAMES);
}

static void test_undoing_overtakes_the_chore(void **state)
{
    bots_declare(*state, ROBBIE, true);
    upkeep_step(*state, &(struct upkeep){0}, false);
    bots_declare(*state, ROBBIE, false);
    assert_bots_have_at_last(*state, 1);
}

static void test_a_deletion_overtakes_the_chore(void **state)
{
    bots_declare(*state, ROBBIE, true);
    deletion_begin(*state, ROBBIE, DELETION_TAKES_RECORDINGS);
    assert_bots_have_at_last(*state, GAMES / 2);
    assert_best(*state, GAMES - 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(test_the_top_ten_is_right_before_the_chore_is_done, set_up, tear_down),
        cmocka_unit_test_setup_teardown(test_undoing_overtakes_the_chore, set_up, tear_down),
        cmocka_unit_test_setup_teardown(test_a_deletion_overtakes_the_chore, set_up, tear_down),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
