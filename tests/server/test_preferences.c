/* A player's stored preferences, byte for byte. */
#include "server/players/preferences.h"
#include "tests/support/unit.h"

TEST(version_1_keeps_its_bytes)
{
    /* The version; the options; monochrome, five buttons and no watchers; the walls. The keymap follows. */
    static const char head[] = "\1"
                               "\0\1\0\1\0\1\0\2Al\3fig"
                               "\1\0\1"
                               "\2";
    struct account stored = {.preferences_size = sizeof head - 1}, written = {0};
    struct preferences preferences;

    memcpy(stored.preferences, head, stored.preferences_size);
    for (int key = 0; key < 128; key++)
        stored.preferences[stored.preferences_size++] = key == 'x' ? 's' : key == 's' ? 'x' : key;
    preferences = preferences_unpack(&stored);
    assert_true(preferences.options.on[OPTION_FLUSH] && preferences.options.inventory == INVENTORY_OVERWRITE);
    assert_string_equal(preferences.options.fruit, "fig");
    assert_true(preferences.monochrome && !preferences.five_buttons && preferences.no_watchers);
    assert_int_equal(preferences.walls, WALLS_CP437);
    assert_int_equal(preferences.keymap.command['x'], 's');

    preferences_pack(&preferences, &written);
    assert_int_equal(written.preferences_size, stored.preferences_size);
    assert_memory_equal(written.preferences, stored.preferences, stored.preferences_size);
}

TEST(the_defaults_take_no_bytes)
{
    struct preferences preferences = preferences_default();
    struct account account = {.preferences_size = 1};

    preferences_pack(&preferences, &account);
    assert_int_equal(account.preferences_size, 0);
    preferences = preferences_unpack(&account);
    assert_true(options_equal(&preferences.options, &default_options));
    assert_true(keymap_is_preset(&preferences.keymap, PRESET_VI));

    preferences.no_watchers = true;
    preferences_pack(&preferences, &account);
    assert_true(preferences_unpack(&account).no_watchers);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(version_1_keeps_its_bytes),
                                       cmocka_unit_test(the_defaults_take_no_bytes)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
