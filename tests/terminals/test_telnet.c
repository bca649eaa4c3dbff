/* The telnet parser, against what real clients send. */
#include "protocol/common.h"
#include "protocol/terminal/telnet.h"
#include "protocol/wire.h"
#include "tests/support/unit.h"

#define BYTES(text) text, sizeof(text) - 1
#define assert_bytes(wire, text) \
    do { \
        assert_int_equal((wire).used, sizeof(text) - 1); \
        assert_memory_equal((wire).out, text, sizeof(text) - 1); \
    } while (0)

struct line {
    struct telnet telnet;
    uint8_t typed_bytes[64], reply_bytes[64];
    struct wire typed, reply;
    int types, sizes;
};

/* Forgets what the last call brought. */
static void hear(struct line *line, const char *bytes, size_t size)
{
    line->typed = wire_writer(line->typed_bytes, sizeof line->typed_bytes);
    line->reply = wire_writer(line->reply_bytes, sizeof line->reply_bytes);
    line->types = line->sizes = 0;
    for (size_t i = 0; i < size; i++) {
        int got = telnet_receive(&line->telnet, (uint8_t)bytes[i], &line->reply);

        line->types += got == TELNET_GOT_TYPE;
        line->sizes += got == TELNET_GOT_SIZE;
        if (got >= 0)
            wire_put(&line->typed, &(uint8_t){got}, 1);
    }
}

static void open_line(struct line *line)
{
    hear(line, "", 0);
    telnet_open(&line->telnet, &line->reply);
}

TEST(offers_are_confirmed_in_silence)
{
    struct line line;

    open_line(&line);
    assert_bytes(line.reply, "\xff\xfb\x01\xff\xfb\x03\xff\xfd\x27\xff\xfd\x18\xff\xfd\x1f");
    hear(&line, BYTES("\xff\xfd\x01\xff\xfd\x03\xff\xfb\x18\xff\xfb\x1f"));
    assert_bytes(line.reply, "\xff\xfa\x18\x01\xff\xf0");
    hear(&line, BYTES("\xff\xfa\x18\x00XTERM-256COLOR\xff\xf0\xff\xfa\x1f\x00\x50\x00\x18\xff\xf0p"));
    assert_string_equal(line.telnet.type, "xterm-256color");
    assert_true(line.types == 1 && line.sizes == 1 && line.telnet.columns == 80 && line.telnet.rows == 24);
    assert_bytes(line.typed, "p");
}

TEST(plink_asks_first)
{
    struct line line;

    open_line(&line);
    hear(&line, BYTES("\xff\xfb\x1f\xff\xfb\x20\xff\xfb\x18\xff\xfb\x27\xff\xfd\x01\xff\xfb\x03\xff\xfd\x03"));
    assert_bytes(line.reply, "\xff\xfe\x20\xff\xfa\x18\x01\xff\xf0\xff\xfa\x27\x01\x00USER\xff\xf0\xff\xfd\x03");
    assert_int_equal(line.telnet.echo, TELNET_ON);
    hear(&line, BYTES("\xff\xfb\x03\xff\xfd\x03\xff\xfd\x01"));
    assert_bytes(line.reply, "");
}

TEST(the_login_name_is_picked_out_of_the_environment)
{
    struct line line;

    open_line(&line);
    hear(&line, BYTES("\xff\xfb\x27\xff\xfa\x27\x00\x03USER\x01no\x00USER\x01rodney\x00JOB\x01x\xff\xf0k"));
    assert_string_equal(line.telnet.user, "rodney");
    assert_bytes(line.typed, "k");
    hear(&line, BYTES("\xff\xfa\x27\x00\x00USER\xff\xf0"));
    assert_string_equal(line.telnet.user, "");
}

TEST(binary_and_compression_are_refused)
{
    struct line line;

    open_line(&line);
    hear(&line, BYTES("\xff\xfd\x00\xff\xfb\x00\xff\xfd\x56\xff\xfa\x56\xff\xf0k"));
    assert_bytes(line.reply, "\xff\xfc\x00\xff\xfe\x00\xff\xfc\x56");
    assert_bytes(line.typed, "k");
}

TEST(a_refusal_settles_a_question_and_is_not_answered)
{
    struct line line;

    open_line(&line);
    hear(&line, BYTES("\xff\xfe\x01\xff\xfe\x03\xff\xfc\x18\xff\xfc\x1f"));
    assert_true(line.types == 1 && line.sizes == 1 && line.telnet.type[0] == '\0' && line.telnet.columns == 0);
    assert_bytes(line.reply, "");
    hear(&line, BYTES("\xff\xfc\x1f\xff\xfc\x27\xff\xfe\x01"));
    assert_bytes(line.reply, "");
}

TEST(a_client_that_keeps_asking_is_no_longer_answered)
{
    struct line line;
    int rounds = 0;

    open_line(&line);
    while (line.reply.used > 0 && rounds++ < 1000)
        hear(&line, BYTES("\xff\xfb\x24"));
    assert_in_range(rounds, 2, 100);
}

TEST(every_interrupt_of_a_long_visit_gets_its_timing_mark)
{
    struct line line;

    open_line(&line);
    for (int i = 0; i < 200; i++) {
        hear(&line, BYTES("n\xff\xf4\xff\xfd\x06"));
        assert_bytes(line.reply, "\xff\xfb\x06");
    }
}

TEST(a_change_of_echo_waits_for_the_answer_to_the_last)
{
    struct line line;

    open_line(&line);
    hear(&line, "", 0);
    telnet_set_echo(&line.telnet, false, &line.reply);
    assert_bytes(line.reply, "");
    hear(&line, BYTES("\xff\xfd\x01"));
    telnet_set_echo(&line.telnet, true, &line.reply);
    assert_bytes(line.reply, "\xff\xfc\x01");
    hear(&line, BYTES("\xff\xfe\x01"));
    telnet_set_echo(&line.telnet, false, &line.reply);
    telnet_set_echo(&line.telnet, true, &line.reply);
    assert_bytes(line.reply, "\xff\xfb\x01");
    hear(&line, BYTES("\xff\xfd\x01"));
    assert_bytes(line.reply, "");
    assert_int_equal(line.telnet.echo, TELNET_ON);
}

TEST(sizes_with_255_doubled_or_not)
{
    static const struct {
        const char *bytes;
        size_t size;
        int columns, rows;
    } cases[] = {
        {BYTES("\x00\xff\xff\x00\x18"), 255, 24},
        {BYTES("\x00\xff\x00\x18"), 255, 24},
        {BYTES("\x00\x50\x00\xff\xff"), 80, 255},
        {BYTES("\x00\x50\x00\xff"), 80, 255},
        {BYTES("\x00\xff\xff\x00\xff\xff"), 255, 255},
        {BYTES("\x00\xff\x00\xff"), 255, 255},
        {BYTES("\x00\xff\xff\x00\xf0"), 255, 240},
        {BYTES("\x00\x00\x00\x00"), 0, 0},
        {BYTES("\xff\xff\xff\xff\xff\xff\xff\xff"), 65535, 65535},
        {BYTES("\xff\xff\xff\xff"), 65535, 65535},
        {BYTES("\xff\xff\xf0\x00\x18"), 65520, 24},
    };

    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct line line;

        open_line(&line);
        hear(&line, BYTES("\xff\xfa\x1f"));
        hear(&line, cases[i].bytes, cases[i].size);
        assert_bytes(line.typed, "");
        hear(&line, BYTES("\xff\xf0k"));
        assert_bytes(line.typed, "k");
        assert_int_equal(line.telnet.columns, cases[i].columns);
        assert_int_equal(line.telnet.rows, cases[i].rows);
    }
}

TEST(a_short_size_is_ignored)
{
    struct line line;

    open_line(&line);
    hear(&line, BYTES("\xff\xfa\x1f\x00\x50\xff\xf0\xff\xfa\xff\xf0k"));
    assert_int_equal(line.sizes, 0);
    assert_bytes(line.typed, "k");
}

TEST(endless_subnegotiation_spills_nothing)
{
    struct line line;

    open_line(&line);
    hear(&line, BYTES("\xff\xfa\x18\x00\x1b"));
    for (int i = 0; i < 100000; i++) {
        hear(&line, BYTES("Qy\xff\xff\xf0\r"));
        assert_true(line.typed.used == 0 && line.reply.used == 0);
    }
    hear(&line, BYTES("\xff\xf0k"));
    assert_bytes(line.typed, "k");
    assert_int_equal(strlen(line.telnet.type), TELNET_TYPE_SIZE - 1);
    assert_int_equal(line.telnet.type[0], '?');
}

TEST(commands_among_keys)
{
    struct line line;

    open_line(&line);
    hear(&line, BYTES("h\xff\xff\xff\xf1\xff\xf6\xff\xf9j\xff\xf7\xff\xf4\xff\xfd\x06"));
    assert_bytes(line.typed, "h\xffj\x7f\x03");
    assert_bytes(line.reply, "\xff\xfb\x06");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(offers_are_confirmed_in_silence),
        cmocka_unit_test(plink_asks_first),
        cmocka_unit_test(the_login_name_is_picked_out_of_the_environment),
        cmocka_unit_test(binary_and_compression_are_refused),
        cmocka_unit_test(a_refusal_settles_a_question_and_is_not_answered),
        cmocka_unit_test(a_client_that_keeps_asking_is_no_longer_answered),
        cmocka_unit_test(every_interrupt_of_a_long_visit_gets_its_timing_mark),
        cmocka_unit_test(a_change_of_echo_waits_for_the_answer_to_the_last),
        cmocka_unit_test(sizes_with_255_doubled_or_not),
        cmocka_unit_test(a_short_size_is_ignored),
        cmocka_unit_test(endless_subnegotiation_spills_nothing),
        cmocka_unit_test(commands_among_keys),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
