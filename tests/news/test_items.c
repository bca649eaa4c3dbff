/* What becomes news, what stops being news, and the bounds on milestones and on the webhook's backlog. */
#include "scores/outbox.h"
#include "scores/reports/news_text.h"
#include "tests/support/database.h"
#include <time.h>

enum { PLAYERS = 12 };

static int set_up(void **state)
{
    *state = database_with_guests(PLAYERS);
    return 0;
}

static int tear_down(void **state)
{
    assert_false(database_failed(*state));
    database_close(*state);
    return 0;
}

static int64_t count(struct database *database)
{
    struct news_item items[2 * OUTBOX_MOST_ITEMS];

    return news_list(database, 0, items, COUNT_OF(items));
}

static void assert_latest(struct database *database, const char *text)
{
    struct news_item item;

    assert_int_equal(news_list(database, 0, &item, 1), 1);
    assert_string_equal(NEWS_TEXT(&item), text);
}

/* Gives the player a game in progress, in place of any other. */
static void begin(struct database *database, int player, int64_t save)
{
    database_run(database, "REPLACE INTO saves (id, player, mode, origin, started) VALUES (?, ?, 0, x'', 0)", save,
                 player);
}

/* Twice over, as a job may be run. */
static void finish(struct database *database, int64_t save, int gold, int depth, bool confirmed)
{
    database_run(database,
                 "INSERT INTO games (id, save, player, standing, ending, killer, gold, depth, deepest, ended)"
                 " VALUES (?1, ?1, 1, 0, 0, ?4, ?2, ?3, ?3, 0)",
                 save, gold, depth, 'T');
    for (int i = 0; i < 2; i++) {
        results_judge(database, save, confirmed);
        news_add_game(database, save, (struct table_rules){0});
    }
}

static void test_of_the_first_ten_scores_only_a_best_is_news(void **state)
{
    for (int game = 1; game <= 10; game++)
        finish(*state, game, 1000 - 10 * game, 5, true);
    assert_int_equal(count(*state), 1);
    finish(*state, 11, 900, 5, true);
    finish(*state, 12, 5000, 5, false);
    assert_int_equal(count(*state), 1);
    finish(*state, 13, 901, 5, true);
    assert_int_equal(count(*state), 2);
    assert_latest(*state, "guest-1 took place 10 in the top ten with 901 gold, killed by a troll on level 5.");
}

static void test_a_milestone_comes_once_and_only_forwards(void **state)
{
    static const int depths[] = {14, 15, 16, 15, 26, 20, 200};

    begin(*state, 1, 1);
    for (int i = 0; i < COUNT_OF(depths); i++)
        news_add_milestone(*state, 1, news_milestone(depths[i], false));
    assert_int_equal(count(*state), 2);
    assert_latest(*state, "guest-1 reached level 26.");
    finish(*state, 1, 0, 26, true);
    assert_int_equal(count(*state), 2);
}

static void test_a_milestone_goes_if_the_replay_disproves_its_game(void **state)
{
    begin(*state, 1, 1);
    news_add_milestone(*state, 1, news_milestone(1, true));
    assert_latest(*state, "guest-1 took the Amulet of Yendor!");
    finish(*state, 1, 9000, 26, false);
    assert_int_equal(count(*state), 0);
}

static void test_a_milestone_that_was_held_back_comes_at_the_end(void **state)
{
    finish(*state, 1, 0, 21, true);
    assert_latest(*state, "guest-1 reached level 20.");
}

static void test_few_milestones_are_taken_in_an_hour(void **state)
{
    int64_t save = 0;

    for (int player = 1; player <= PLAYERS; player++) {
        for (int i = 0; i < 10; i++) {
            begin(*state, player, ++save);
            news_add_milestone(*state, save, 15);
        }
        assert_int_equal(count(*state), MIN(4 * player, 30));
    }
    database_run(*state, "UPDATE news SET time = time - 3600");
    news_add_milestone(*state, save, 15);
    assert_int_equal(count(*state), 31);
}

static void test_the_backlog_is_bounded_in_length_and_in_age(void **state)
{
    struct outbox outbox;

    finish(*state, 1, 1, 1, true);
    outbox_open(*state);
    outbox_read(*state, &outbox);
    assert_false(outbox.has_more);
    for (int game = 2; game <= OUTBOX_MOST_ITEMS + 6; game++)
        finish(*state, game, game, 1, true);
    outbox_open(*state);
    assert_int_equal(outbox_trim(*state, time(NULL)), 5);
    assert_int_equal(outbox_trim(*state, time(NULL)), 0);
    assert_int_equal(outbox_trim(*state, time(NULL) + OUTBOX_MOST_SECONDS + 1), OUTBOX_MOST_ITEMS);
    outbox_read(*state, &outbox);
    assert_false(outbox.has_more);
}

static void test_a_bots_milestone_is_marked(void **state)
{
    begin(*state, 1, 1);
    saves_set_bot_played(*state, 1);
    news_add_milestone(*state, 1, news_milestone(15, false));
    assert_latest(*state, "guest-1 [bot] reached level 15.");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(test_of_the_first_ten_scores_only_a_best_is_news, set_up, tear_down),
        cmocka_unit_test_setup_teardown(test_a_milestone_comes_once_and_only_forwards, set_up, tear_down),
        cmocka_unit_test_setup_teardown(test_a_milestone_goes_if_the_replay_disproves_its_game, set_up, tear_down),
        cmocka_unit_test_setup_teardown(test_a_milestone_that_was_held_back_comes_at_the_end, set_up, tear_down),
        cmocka_unit_test_setup_teardown(test_a_bots_milestone_is_marked, set_up, tear_down),
        cmocka_unit_test_setup_teardown(test_few_milestones_are_taken_in_an_hour, set_up, tear_down),
        cmocka_unit_test_setup_teardown(test_the_backlog_is_bounded_in_length_and_in_age, set_up, tear_down),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
