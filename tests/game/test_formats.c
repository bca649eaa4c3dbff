/* The stored formats, byte for byte. Release 0.1.1 wrote the files in fixtures/: never write them again. */
#include "game/snapshot.h"
#include "tests/game/harness.h"
#include "tests/support/unit.h"
#include <stdio.h>

#define BYTES(literal) (literal), sizeof(literal) - 1

/* "terse,noseefloor,passgo,inven=slow,name=Al,fruit=fig" */
#define OPTIONS_BYTES "\1\0\0\0\1\1\1\2Al\3fig"
static const struct options options = {
    .on = {[OPTION_TERSE] = true, [OPTION_PASS_GO] = true, [OPTION_TOMBSTONE] = true},
    .inventory = INVENTORY_SLOW,
    .name = "Al",
    .fruit = "fig"};

/* What was played, as a wizard in dungeon 7, up to the snapshot in fixtures/. The outcome follows "Qy". */
static const char fixture_keys[] = "\tC=1nPhlC/5C!0qjC!aqjC!6qjC?1C:1cclabel\nthe9\0045s";

/* Not a valid bool or enum, so that UBSan reports a reader that looks at it. */
enum { JUNK = 0xaa };

static size_t read_fixture(const char *path, uint8_t bytes[static SNAPSHOT_ROOM])
{
    FILE *file = fopen(path, "rb");
    size_t size;

    assert_non_null(file);
    size = fread(bytes, 1, SNAPSHOT_ROOM, file);
    fclose(file);
    return size;
}

static void assert_written(struct wire wire, const void *bytes, size_t size)
{
    assert_false(wire.failed);
    assert_int_equal(wire.used, size);
    assert_memory_equal(wire.out, bytes, size);
}

static bool read_input(struct input *input, const char *bytes, size_t size)
{
    struct wire wire = wire_reader(bytes, size);

    memset(input, JUNK, sizeof *input);
    input_transfer(&wire, input);
    return wire_finished(&wire);
}

static void check_input(struct input input, const char *bytes, size_t size)
{
    uint8_t buffer[INPUT_MAX_SIZE];
    struct wire wire = wire_writer(buffer, sizeof buffer);
    struct input loaded;

    input_transfer(&wire, &input);
    assert_written(wire, bytes, size);
    assert_true(read_input(&loaded, bytes, size));
    assert_true(loaded.kind == input.kind && loaded.delay_ms == input.delay_ms && loaded.key == input.key);
    assert_true(options_equal(&loaded.options, &input.options));
    for (size_t cut = 0; cut < size; cut++)
        assert_false(read_input(&loaded, bytes, cut));
}

TEST(inputs_keep_their_bytes)
{
    check_input((struct input){.kind = INPUT_KEY, .delay_ms = 300, .key = 'h'}, BYTES("\xb0\x09h"));
    check_input((struct input){.kind = INPUT_OPTIONS, .delay_ms = 1, .options = options}, BYTES("\5" OPTIONS_BYTES));
    check_input((struct input){.kind = INPUT_WIZARD}, BYTES("\2"));
    check_input((struct input){.kind = INPUT_RESIGN, .delay_ms = UINT32_MAX}, BYTES("\xff\xff\xff\xff\x3f"));
}

TEST(a_long_head_gives_the_kind_and_then_the_delay)
{
    char unknown_kind[] = "\x80\x80\x80\x80\x40\0";
    struct input input;

    assert_true(read_input(&input, BYTES("\x83\x80\x80\x80\x40\xac\x02")));
    assert_true(input.kind == INPUT_RESIGN && input.delay_ms == 300);
    unknown_kind[0] += INPUT_KIND_COUNT;
    assert_false(read_input(&input, BYTES(unknown_kind)));
}

TEST(a_switch_that_this_release_lacks_is_refused)
{
    char bytes[] = "\1" OPTIONS_BYTES;
    struct input input;

    bytes[1] = 1 << (OPTION_SWITCH_COUNT - 5);
    assert_false(read_input(&input, BYTES(bytes)));
}

static void check_origin(struct origin origin, const char *bytes, size_t size)
{
    uint8_t buffer[ORIGIN_MAX_SIZE];
    struct wire writer = wire_writer(buffer, sizeof buffer), reader = wire_reader(bytes, size);
    struct origin loaded;

    origin_transfer(&writer, &origin);
    assert_written(writer, bytes, size);
    memset(&loaded, JUNK, sizeof loaded);
    origin_transfer(&reader, &loaded);
    assert_true(wire_finished(&reader));
    assert_true(loaded.rules == origin.rules && loaded.kind == origin.kind && loaded.wizard == origin.wizard);
    assert_int_equal(loaded.dungeon, origin.dungeon);
    assert_memory_equal(loaded.seed, origin.seed, SEED_SIZE);
    assert_memory_equal(loaded.shared_seed, origin.shared_seed, SEED_SIZE);
    assert_true(options_equal(&loaded.options, &origin.options));
}

TEST(origins_keep_their_bytes)
{
    struct origin seeded = {.rules = 1, .options = default_options};

    check_origin(
        (struct origin){.rules = 1, .kind = DUNGEON_NUMBERED, .dungeon = 300, .wizard = true, .options = options},
        BYTES("\1\1\xac\x02\1" OPTIONS_BYTES));
    memcpy(seeded.seed, "0123456789abcdefghijklmnopqrstuv", SEED_SIZE);
    check_origin(seeded, BYTES("\1\0000123456789abcdefghijklmnopqrstuv\0\0\0\0\1\0\1\2\0\12slime-mold"));
    seeded.kind = DUNGEON_SHARED;
    memcpy(seeded.shared_seed, "ABCDEFGHIJKLMNOPQRSTUVWXYZ+-*/<>", SEED_SIZE);
    check_origin(seeded, BYTES("\1\0020123456789abcdefghijklmnopqrstuvABCDEFGHIJKLMNOPQRSTUVWXYZ+-*/<>"
                               "\0\0\0\0\1\0\1\2\0\12slime-mold"));
}

static void play_fixture_game(struct harness *harness)
{
    struct origin origin = numbered_origin(7, true);

    origin.rules = 1;
    harness_init(harness, origin);
    assert_false(harness_play(harness, "%s", fixture_keys));
}

TEST(an_outcome_of_release_0_1_1_reads_whole)
{
    uint8_t stored[SNAPSHOT_ROOM], written[OUTCOME_MAX_SIZE];
    size_t size = read_fixture("tests/game/fixtures/outcome-1", stored);
    struct wire reader = wire_reader(stored, size), writer = wire_writer(written, sizeof written);
    struct outcome outcome;
    const struct entry *first;

    memset(&outcome, JUNK, sizeof outcome);
    outcome_transfer(&reader, &outcome);
    assert_true(wire_finished(&reader));
    assert_true(outcome.result.ending == ENDING_QUIT && outcome.result.depth == 10 && outcome.deepest == 10);
    assert_true(outcome.turns == 6 && outcome.wizard && outcome.history.count == 7);
    assert_true(cell_equal(outcome.last_screen.cells[20][11], (struct cell){'@', ROLE_HERO}));
    first = entries_next(&outcome.pack, NULL);
    assert_int_equal(first->key, ENTRY_PLAIN);
    assert_string_equal(first->text, "a) Some food");
    outcome_transfer(&writer, &outcome);
    assert_written(writer, stored, size);
}

TEST(a_snapshot_of_release_0_1_1_is_the_same_game_under_rules_1)
{
    uint8_t stored[SNAPSHOT_ROOM], expected[SNAPSHOT_ROOM], actual[SNAPSHOT_ROOM];
    size_t size = read_fixture("tests/game/fixtures/snapshot-1", stored);
    struct harness played, restored;

    play_fixture_game(&played);
    harness_init(&restored, numbered_origin(0, false));
    assert_true(snapshot_load(&restored.game, stored, size));
    assert_int_equal(restored.game.rules, 1);
    assert_false(harness_play(&played, "9sahjklzhi\x04"));
    assert_false(harness_play(&restored, "9sahjklzhi\x04"));
    size = harness_save(&played, expected);
    assert_true(size > 0 && harness_save(&restored, actual) == size);
    assert_memory_equal(actual, expected, size);
}

TEST(a_snapshot_of_version_2_differs_only_in_its_header)
{
    uint8_t stored[SNAPSHOT_ROOM], written[SNAPSHOT_ROOM];
    size_t body_size = read_fixture("tests/game/fixtures/snapshot-1", stored) - 1;
    struct harness harness;

    play_fixture_game(&harness);
    /* A snapshot holds the last message, in the words of the release that wrote it. */
    text_copy(harness.game.message.shown, VIEW_MESSAGE_SIZE, "The world catches up with you");
    text_copy(harness.game.message.recalled, VIEW_MESSAGE_SIZE, harness.game.message.shown);
    assert_int_equal(harness_save(&harness, written), 3 + body_size);
    assert_memory_equal(written, "\2\1\0", 3);
    assert_memory_equal(written + 3, stored + 1, body_size);
    harness_play(&harness, "42");
    assert_true(harness_save(&harness, written) > 0);
    assert_memory_equal(written, "\2\1\1\x2a", 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(inputs_keep_their_bytes),
        cmocka_unit_test(a_long_head_gives_the_kind_and_then_the_delay),
        cmocka_unit_test(a_switch_that_this_release_lacks_is_refused),
        cmocka_unit_test(origins_keep_their_bytes),
        cmocka_unit_test(an_outcome_of_release_0_1_1_reads_whole),
        cmocka_unit_test(a_snapshot_of_release_0_1_1_is_the_same_game_under_rules_1),
        cmocka_unit_test(a_snapshot_of_version_2_differs_only_in_its_header),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
