/* What terminals send, and the keys that it comes to. */
#include "protocol/terminal/keyboard.h"
#include "protocol/terminal/terminfo.h"
#include "tests/support/unit.h"

/* In what is sent, a silence long enough for the decoder to give up once. */
#define PAUSE "\xfe"

#define ENTER "\x80"
#define CENTER "\x82"
#define WEST "\x88"
#define SOUTH "\x89"
#define NORTH "\x8a"
#define EAST "\x8b"
#define DIAGONALS "\x8c\x8d\x8e\x8f"
#define RUN_NORTH "\x92"

#define assert_keys(terminal, sent, keys) assert_string_equal(decode(terminal, sent, sizeof(sent) - 1).text, keys)

struct keys {
    char text[64];
};

static struct keys decode(const struct terminal *terminal, const char *bytes, size_t size)
{
    struct keyboard keyboard = {0};
    struct keys keys = {0};
    uint8_t *end = (uint8_t *)keys.text;

    for (size_t i = 0; i < size; i++) {
        if (bytes[i] != PAUSE[0]) {
            end += keyboard_receive(&keyboard, terminal, (uint8_t)bytes[i], end);
        } else if (keyboard_timeout_ms(&keyboard) > 0) {
            *end = (uint8_t)keyboard_time_out(&keyboard);
            end += *end != 0;
        }
    }
    return keys;
}

TEST(every_spelling_of_enter_is_one_key)
{
    assert_keys(&terminal_ansi, "\r", ENTER);
    assert_keys(&terminal_ansi, "\r\0x\r\nx\nx\033OM", ENTER "x" ENTER "x" ENTER "x" ENTER);
    assert_keys(&terminal_ansi, "\r" PAUSE "\n\r" PAUSE "\0", ENTER ENTER);
    assert_keys(&terminal_ansi, "\r\r\n\r\n\n\n", ENTER ENTER ENTER ENTER ENTER);
}

TEST(arrows_and_the_keypad_in_both_modes)
{
    assert_keys(&terminal_ansi, "\033[D\033[B\033[A\033[C", WEST SOUTH NORTH EAST);
    assert_keys(&terminal_ansi, "\033OD\033OB\033OA\033OC", WEST SOUTH NORTH EAST);
    assert_keys(&terminal_ansi, "\033Ot\033Or\033Ox\033Ov\033Ow\033Oy\033Oq\033Os\033Ou",
                WEST SOUTH NORTH EAST DIAGONALS CENTER);
    assert_keys(&terminal_ansi, "\033[H\033[5~\033[F\033[6~\033[E", DIAGONALS CENTER);
    assert_keys(&terminal_ansi, "\033[1~\033[5~\033[4~\033[6~\033[G", DIAGONALS CENTER);
    assert_keys(&terminal_ansi, "\033[1;2A\033[1;5A\033[a\033Oa", RUN_NORTH RUN_NORTH RUN_NORTH RUN_NORTH);
}

TEST(other_sequences_and_bytes_come_to_nothing)
{
    assert_keys(&terminal_ansi, "\033OQ\033[15~\033[[A\033[24;80R\033[?1;2c\033[200~\033[<0;1;1Mk", "k");
    assert_keys(&terminal_ansi, "\033[111111111111111111111111111111111111111111111111;1Qk", "k");
    assert_keys(&terminal_ansi, "\0\x11\x13\xff\xc3\xa9k", "k");
}

TEST(escape_is_a_key_when_nothing_follows_or_no_sequence_does)
{
    assert_keys(&terminal_ansi, "\033", "");
    assert_keys(&terminal_ansi, "\033" PAUSE, "\033");
    assert_keys(&terminal_ansi, "\033k\033\033[A\033\r", "\033k\033" NORTH "\033" ENTER);
    assert_keys(&terminal_ansi, "\033[" PAUSE "k\033[\r", "k" ENTER);
}

TEST(the_tail_of_a_late_arrow_is_not_typed)
{
    assert_keys(&terminal_ansi, "\033" PAUSE "[B\033" PAUSE "OB", "\033" SOUTH "\033" SOUTH);
    assert_keys(&terminal_ansi, "\033" PAUSE "O" PAUSE "B", "\033OB");
    assert_keys(&terminal_ansi, "\033" PAUSE "Orc", "\033Orc");
    assert_keys(&terminal_ansi, "\033" PAUSE PAUSE "[B", "\033[B");
}

TEST(old_terminals_have_their_own_arrows)
{
    struct terminal vt52 = {.name = "vt52"}, adm3a = {.name = "adm3a"};

    assert_true(terminfo_read(&vt52, 0) && terminfo_read(&adm3a, 0));
    assert_keys(&vt52, "\033D\033B\033A\033C\033?x\033?M\033Q\033S", WEST SOUTH NORTH EAST NORTH ENTER);
    assert_keys(&adm3a, "\b\n\v\f\r\n", WEST SOUTH NORTH EAST ENTER);
}

TEST(petscii)
{
    assert_keys(&terminal_petscii40, "\x9d\x11\x91\x1d\r\x8d", WEST SOUTH NORTH EAST ENTER ENTER);
    assert_keys(&terminal_petscii40, "AZ\xc1\xda?>\x14\x5f\x03", "azAZ?>\x7f\033\x03");
    assert_keys(&terminal_petscii40, "\x13\x93\x94\x85\xff", "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_of_enter_is_one_key),
        cmocka_unit_test(arrows_and_the_keypad_in_both_modes),
        cmocka_unit_test(other_sequences_and_bytes_come_to_nothing),
        cmocka_unit_test(escape_is_a_key_when_nothing_follows_or_no_sequence_does),
        cmocka_unit_test(the_tail_of_a_late_arrow_is_not_typed),
        cmocka_unit_test(old_terminals_have_their_own_arrows),
        cmocka_unit_test(petscii),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
