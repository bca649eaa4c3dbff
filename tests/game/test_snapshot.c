/* Saving and restoring changes nothing, and a damaged snapshot does no harm. */
#include "game/snapshot.h"
#include "tests/game/invariants.h"
#include "tests/game/recording.h"
#include "tests/game/scene.h"
#include "tests/support/unit.h"
#include <glob.h>

enum { MOST_FRAMES = 4000 };

struct frame {
    struct view view;
    uint64_t dice;
};

/* One play of a game. The first keeps its frames, and those that are restored from it must show the same. */
struct run {
    struct harness harness;
    struct frame *frames;
    int frame, first_frame;
    int prompts, counts, interval; /* `counts` is how many were restored inside a count. */
    const struct run *original;
};

static uint64_t dice_of(const struct game *game)
{
    return game->random.state + game->random.own.drawn;
}

static void keep_frame(struct harness *harness)
{
    struct run *run = CONTAINER_OF(harness, struct run, harness);

    assert_in_range(run->frame, 0, MOST_FRAMES - 1);
    run->frames[run->frame++] = (struct frame){harness->host.view, dice_of(&harness->game)};
}

static void compare_frame(struct harness *harness)
{
    struct run *run = CONTAINER_OF(harness, struct run, harness);
    const struct frame *frame = &run->frames[run->frame];
    const struct view *expected = &frame->view, *view = &harness->host.view;

    assert_int_equal(dice_of(&harness->game), frame->dice);
    assert_true(view->wait == expected->wait && view->prompt == expected->prompt && view->turns == expected->turns);
    assert_true(view->events == expected->events || run->frame == run->first_frame);
    assert_string_equal(view->message, expected->message);
    assert_true(memcmp(view->screen.cells, expected->screen.cells, sizeof view->screen.cells) == 0);
    assert_int_equal(view->entries.used, expected->entries.used);
    assert_true(memcmp(view->entries.packed, expected->entries.packed, view->entries.used) == 0);
    run->frame++;
}

static void restore_and_finish(struct harness *harness)
{
    struct run *run = CONTAINER_OF(harness, struct run, harness);
    struct run restored = {.frames = run->frames, .frame = run->frame, .first_frame = run->frame};
    const struct game *expected = &run->original->harness.game, *game = &restored.harness.game;
    uint8_t snapshot[SNAPSHOT_ROOM];

    run->frame++;
    if (harness->host.view.wait != WAIT_COMMAND)
        return;
    run->prompts++;
    if ((run->prompts - 1) % run->interval != 0)
        return;
    run->counts += harness->game.command.in_count;
    harness_init(&restored.harness, numbered_origin(0, false));
    restored.harness.auto_dismiss = false;
    restored.harness.on_frame = compare_frame;
    assert_true(snapshot_load(&restored.harness.game, snapshot, harness_save(harness, snapshot)));
    assert_int_equal(harness_play_bytes(&restored.harness, harness->keys, harness->keys_end - harness->keys),
                     expected->over);
    assert_int_equal(restored.frame, run->original->frame);
    assert_int_equal(game->result.gold, expected->result.gold);
    assert_int_equal(game->was_wizard, expected->was_wizard);
    assert_int_equal(game->history.count, expected->history.count);
    assert_memory_equal(game->history.samples, expected->history.samples, game->history.count * sizeof(struct sample));
}

static void play(struct run *run, const struct recording *recording, void (*on_frame)(struct harness *))
{
    harness_init(&run->harness, recording->origin);
    run->harness.auto_dismiss = false;
    run->harness.on_frame = on_frame;
    harness_play_bytes(&run->harness, recording->keys, recording->count);
}

static void restore_along_each_game(enum dungeon_kind kind)
{
    struct frame *frames = test_malloc(MOST_FRAMES * sizeof *frames);
    struct recording recording;
    glob_t games;

    assert_int_equal(glob("tests/game/games/*.game", 0, NULL, &games), 0);
    for (size_t i = 0; i < games.gl_pathc; i++) {
        struct run original = {.frames = frames};
        struct run second = {.frames = frames, .interval = full_size() ? 1 : 67, .original = &original};

        assert_true(recording_load(&recording, games.gl_pathv[i]));
        recording.origin.kind = kind;
        recording.origin.shared_seed[1] = i;
        recording.origin.seed[0] = i;
        play(&original, &recording, keep_frame);
        play(&second, &recording, restore_and_finish);
        assert_true(second.prompts > 0);
    }
    globfree(&games);
    test_free(frames);
}

TEST(a_restored_numbered_game_goes_on_as_before)
{
    restore_along_each_game(DUNGEON_NUMBERED);
}

TEST(a_restored_chacha20_game_goes_on_as_before)
{
    restore_along_each_game(DUNGEON_OWN);
}

TEST(a_restored_game_in_a_shared_dungeon_goes_on_as_before)
{
    restore_along_each_game(DUNGEON_SHARED);
}

/* A zero, an overflow, a key that takes no count, Escape, Ctrl-C, the command a, haste and hallucination. */
TEST(a_game_restored_inside_a_count_goes_on_as_before)
{
    static const char keys[] =
        "0s  007s  12i  3\x1b  4\x03n  s2a  3ml  C!a  1qf  2l  3h  C!1  qf  2s  99999s     5\x04";
    struct frame *frames = test_malloc(MOST_FRAMES * sizeof *frames);
    struct run original = {.frames = frames}, second = {.frames = frames, .interval = 1, .original = &original};
    struct recording recording = {.origin = numbered_origin(7, true), .count = sizeof keys - 1};

    memcpy(recording.keys, keys, recording.count);
    play(&original, &recording, keep_frame);
    play(&second, &recording, restore_and_finish);
    assert_true(second.counts >= 20 && second.harness.game.hero.hallucinating);
    test_free(frames);
}

TEST(a_snapshot_is_taken_only_while_a_command_is_typed)
{
    static const char *const unfinished[] = {"q", "3q", "3\x03", "t", "Q", "o", "cc", "i", "=", "Qy"};
    uint8_t snapshot[SNAPSHOT_ROOM];
    struct harness harness;

    for (int i = 0; i < COUNT_OF(unfinished); i++) {
        scene_init(&harness);
        assert_true(harness_save(&harness, snapshot) > 0);
        harness.auto_dismiss = false;
        harness_play(&harness, "%s", unfinished[i]);
        assert_int_equal(harness_save(&harness, snapshot), 0);
    }
}

TEST(a_short_long_or_foreign_snapshot_is_refused)
{
    uint8_t snapshot[SNAPSHOT_ROOM] = {0};
    struct harness harness;
    size_t size;

    scene_init(&harness);
    size = harness_save(&harness, snapshot);
    for (size_t cut = 0; cut < size; cut += full_size() ? 1 : 37)
        assert_false(snapshot_load(&harness.game, snapshot, cut));
    assert_false(snapshot_load(&harness.game, snapshot, size - 1));
    assert_false(snapshot_load(&harness.game, snapshot, size + 1));
    assert_true(snapshot_load(&harness.game, snapshot, size));
    snapshot[0]++; /* The version. */
    assert_false(snapshot_load(&harness.game, snapshot, size));
}

TEST(a_snapshot_with_a_flipped_bit_is_refused_or_safe)
{
    uint8_t snapshot[SNAPSHOT_ROOM];
    struct harness harness;
    int refused = 0, played = 0;
    size_t size;

    harness_init(&harness, numbered_origin(7, true));
    harness_play(&harness, "\tC/5C!1C=1nPjl9\x04");
    size = harness_save(&harness, snapshot);
    for (size_t bit = 0; bit < 8 * size; bit += full_size() ? 1 : 43) {
        snapshot[bit / 8] ^= 1 << bit % 8;
        if (snapshot_load(&harness.game, snapshot, size)) {
            harness_play(&harness, "iD*zhhqi9sLJHKtle\x14\x04");
            played++;
        } else {
            refused++;
        }
        snapshot[bit / 8] ^= 1 << bit % 8;
    }
    assert_true(refused > 0 && played > 0);
}

TEST(the_fullest_level_fits_in_a_snapshot)
{
    struct harness harness;
    struct game *game = scene_init(&harness);
    struct item gold = item_gold(INT16_MAX);
    struct point at;

    while (level_random_spot(game, 0, SPOT_UNOCCUPIED, ENDLESS_TRIES, &at) && monster_create(game, DRAGON, at))
        continue;
    while (!floor_is_full(game))
        floor_give(game, &gold, monster_by_id(game, 1));
    for (int i = 0; i < MAGIC_KIND_COUNT; i++)
        memset(game->knowledge.kinds[i].guess, 'x', VIEW_TYPED_SIZE - 1);
    invariants_check_snapshot(&harness);
    assert_int_equal(game->monsters.newest, MONSTER_CAPACITY);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restored_numbered_game_goes_on_as_before),
        cmocka_unit_test(a_restored_game_in_a_shared_dungeon_goes_on_as_before),
        cmocka_unit_test(a_restored_chacha20_game_goes_on_as_before),
        cmocka_unit_test(a_game_restored_inside_a_count_goes_on_as_before),
        cmocka_unit_test(a_snapshot_is_taken_only_while_a_command_is_typed),
        cmocka_unit_test(a_short_long_or_foreign_snapshot_is_refused),
        cmocka_unit_test(a_snapshot_with_a_flipped_bit_is_refused_or_safe),
        cmocka_unit_test(the_fullest_level_fits_in_a_snapshot),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
