/* What terminals send, and the keys that it comes to. */
#include "protocol/common.h"
#include "protocol/terminal/keyboard.h"
#include "protocol/terminal/terminfo.h"
#include "tests/support/unit.h"
#include <stdio.h>

/* In what is sent, a silence long enough for the decoder to give up once. */
#define PAUSE "\xfe"

#define ENTER "\x80"
#define CENTER "\x82"
#define NOT_ASCII "\x83"
#define PASTE "\x84"
#define PASTED "\x85"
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
    assert_keys(&terminal_bbs, "\033[H\033[V\033[K\033[U\033[7$", DIAGONALS "\x94");
    assert_keys(&terminal_ansi, "\033[1;2A\033[1;5A\033[a\033Oa", RUN_NORTH RUN_NORTH RUN_NORTH RUN_NORTH);
}

TEST(other_sequences_and_bytes_come_to_nothing)
{
    assert_keys(&terminal_ansi, "\033OQ\033[15~\033[[A\033[24;80R\033[?1;2c\033[<0;1;1Mk", "k");
    assert_keys(&terminal_ansi, "\033[111111111111111111111111111111111111111111111111;1Qk", "k");
    assert_keys(&terminal_ansi, "\0\x11\x13k", "k");
}

TEST(no_report_is_a_key)
{
    static const char *const reports[] = {"\033[M hj",
                                          "\033[M#\xc8l",
                                          "\033[M \xc4\x8cl",
                                          "\033[M \xc4\x8c\xc2\xa1",
                                          "\033[M \x9b\x90",
                                          "\033[32;10;10M",
                                          "\033[<0;10;10m",
                                          "\033[I",
                                          "\033[O",
                                          "\033[1;2R",
                                          "\033[?1;1;1R",
                                          "\033[0n",
                                          "\033[>0;276;0c",
                                          "\033[8;24;80t",
                                          "\033[4;2$y",
                                          "\033[?2004;1$y",
                                          "\033[1;2;3;4;1&w",
                                          "\033[12;40H",
                                          "\033/Z",
                                          "\033P>|XTerm(379)\033\\",
                                          "\033P1$r0m\033\\",
                                          "\033]11;rgb:ffff/ffff/ffff\a",
                                          "\033]lQuit \xe2\x9c\x93 y\033\\",
                                          "\033_Gi=1;OK\033\\",
                                          "\033^jjj\033\\",
                                          "\033Xjjj\x9c"};

    for (int i = 0; i < COUNT_OF(reports); i++) {
        char sent[64];

        assert_string_equal(decode(&terminal_ansi, sent, (size_t)sprintf(sent, "%sk", reports[i])).text, "k");
    }
    assert_keys(&terminal_ansi,
                "\x9b?62;1c\x90"
                "1$r0m\x9ck",
                NOT_ASCII NOT_ASCII "k");
    assert_keys(&terminal_ansi, "\033" PAUSE "]11;b\ak\033" PAUSE "Pa", "\033k\033Pa");
}

TEST(a_report_that_never_ends_does_not_keep_the_keyboard)
{
    assert_keys(&terminal_ansi, "\033]j" PAUSE "k\033Pj\rk\033[M" PAUSE "k", "k" ENTER "kk");
}

TEST(a_paste_is_marked_and_ends_in_a_silence)
{
    assert_keys(&terminal_ansi, "\033[200~Qy\033[201~k\033[200~j" PAUSE "k",
                PASTE "Qy" PASTED "k" PASTE "j" PASTED "k");
}

TEST(a_character_outside_ascii_is_one_key)
{
    assert_keys(&terminal_ansi, "\xc3\xabk\xebk\xe2\x80\x9dk\xf0\x9f\x90\x89k\xff",
                NOT_ASCII "k" NOT_ASCII "k" NOT_ASCII "k" NOT_ASCII "k" NOT_ASCII);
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
    struct terminal vt52 = {.name = "vt52"}, adm3a = {.name = "adm3a"}, wy60 = {.name = "wy60"};

    assert_true(terminfo_read(&vt52, 0) && terminfo_read(&adm3a, 0));
    assert_keys(&vt52, "\033D\033B\033A\033C\033?x\033?M\033Q\033S", WEST SOUTH NORTH EAST NORTH ENTER);
    assert_keys(&vt52, "\033H\033[5~\033F\033[6~\033E\033/Z", DIAGONALS CENTER);
    assert_true(terminfo_read(&wy60, 0));
    assert_keys(&wy60, "\x1e\033J\033K", "\x8c\x8d\x8f");
    assert_keys(&adm3a, "\b\n\v\f\r\n", WEST SOUTH NORTH EAST ENTER);
}

TEST(petscii)
{
    assert_keys(&terminal_petscii40, "\x9d\x11\x91\x1d\r\x8d", WEST SOUTH NORTH EAST ENTER ENTER);
    assert_keys(&terminal_petscii40, "AZ\xc1\xda?>\x14\x5f\x03", "azAZ?>\x7f\033\x03");
    assert_keys(&terminal_petscii40, "\x13\x93\x94\x85\xff", NOT_ASCII);
    assert_keys(&terminal_petscii40, "7Pq\x4a\x61\x7a", "7pQjAZ");
    assert_keys(&terminal_petscii40, "7pqQ\xd1q", "7pqQQQ"); /* Plain ASCII, until it shows that it is not. */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_of_enter_is_one_key),
        cmocka_unit_test(arrows_and_the_keypad_in_both_modes),
        cmocka_unit_test(other_sequences_and_bytes_come_to_nothing),
        cmocka_unit_test(no_report_is_a_key),
        cmocka_unit_test(a_report_that_never_ends_does_not_keep_the_keyboard),
        cmocka_unit_test(a_paste_is_marked_and_ends_in_a_silence),
        cmocka_unit_test(a_character_outside_ascii_is_one_key),
        cmocka_unit_test(escape_is_a_key_when_nothing_follows_or_no_sequence_does),
        cmocka_unit_test(the_tail_of_a_late_arrow_is_not_typed),
        cmocka_unit_test(old_terminals_have_their_own_arrows),
        cmocka_unit_test(petscii),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
