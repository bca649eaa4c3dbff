/* The cells protocol: what one side writes, the other reads. */
#include "protocol/cells/decoder.h"
#include "protocol/cells/encoder.h"
#include "protocol/cells/hello.h"
#include "protocol/cells/parser.h"
#include "protocol/common.h"
#include "protocol/key.h"
#include "protocol/wire.h"
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define GREETING "CELLS\1"
#define BYTES(literal) (const uint8_t *)(literal), sizeof(literal) - 1

struct link {
    struct screen shown, latest;
    struct cells_decoder decoder;
    uint8_t bytes[CELLS_FRAME_MAX];
    unsigned seed;
};

static enum cells_event decode(struct cells_decoder *decoder, const uint8_t *bytes, size_t length)
{
    cells_decoder_feed(decoder, bytes, length);
    return cells_decoder_next(decoder);
}

static void greet(struct cells_decoder *decoder)
{
    cells_decoder_start(decoder);
    assert_int_equal(decode(decoder, BYTES(GREETING)), CELLS_EVENT_GREETING);
}

static int pick(struct link *link, int count)
{
    return rand_r(&link->seed) % count;
}

/* Sends a frame in pieces of any size, checks what the client then shows, and returns the frame's length. */
static size_t send_frame(struct link *link, struct cells_frame frame)
{
    struct wire wire = wire_writer(link->bytes, sizeof link->bytes);

    frame.latest = &link->latest;
    frame.rows = link->latest.changed_rows;
    link->latest.changed_rows = 0;
    cells_encode_frame(&wire, &link->shown, &frame);
    assert_false(wire.failed);
    for (size_t at = 0, piece; at < wire.used; at += piece) {
        piece = 1 + pick(link, MIN(wire.used - at, 9));
        assert_int_equal(decode(&link->decoder, link->bytes + at, piece),
                         at + piece == wire.used ? CELLS_EVENT_FRAME : CELLS_EVENT_NONE);
    }
    for (int y = 0; y < SCREEN_ROWS; y++) {
        for (int x = 0; x < SCREEN_COLUMNS; x++) {
            assert_int_equal(link->decoder.glyphs[y][x], link->latest.cells[y][x].glyph);
            assert_int_equal(link->decoder.styles[y][x], link->latest.cells[y][x].style);
        }
    }
    assert_int_equal(link->decoder.row, link->latest.cursor.y);
    assert_int_equal(link->decoder.column, link->latest.cursor.x);
    assert_int_equal(link->decoder.wait, frame.wait);
    assert_int_equal(link->decoder.prompt, frame.prompt);
    return wire.used;
}

static void connect_link(struct link *link)
{
    *link = (struct link){.seed = 1};
    greet(&link->decoder);
    screen_clear(&link->latest);
    send_frame(link, (struct cells_frame){.repaint = true});
}

static void old_screen_plus_frame_is_new_screen(void **state)
{
    struct link link;

    (void)state;
    connect_link(&link);
    for (int round = 0; round < 2000; round++) {
        for (int runs = pick(&link, 30); runs > 0; runs--) {
            struct point at = {pick(&link, SCREEN_ROWS), pick(&link, SCREEN_COLUMNS)};
            struct cell cell = {' ' + pick(&link, 95), pick(&link, CELLS_STYLE_COUNT)};

            if (pick(&link, 2))
                cell = (struct cell){CELLS_MAP_GLYPHS[pick(&link, 8)], pick(&link, ROLE_MONSTER + 1)};
            cell = pick(&link, 3) ? cell : BLANK_CELL;
            for (int length = 1 + pick(&link, pick(&link, 4) ? 4 : 40); length > 0; length--, at.x++)
                screen_put(&link.latest, at, cell);
        }
        link.latest.cursor = (struct point){pick(&link, SCREEN_ROWS), pick(&link, SCREEN_COLUMNS)};
        send_frame(&link, (struct cells_frame){.repaint = pick(&link, 50) == 0,
                                               .wait = pick(&link, CELLS_WAIT_COUNT),
                                               .prompt = pick(&link, CELLS_PROMPT_COUNT)});
    }
}

static void the_busiest_screen_fits_the_stated_size(void **state)
{
    struct link link;

    (void)state;
    connect_link(&link);
    for (int y = 0; y < SCREEN_ROWS; y++) {
        for (int x = 0; x < SCREEN_COLUMNS; x++)
            link.latest.cells[y][x] = (struct cell){'x', 1 + x % 2};
    }
    /* The first row needs no move. */
    assert_int_equal(send_frame(&link, (struct cells_frame){.repaint = true, .events = EVENT_ALL}),
                     CELLS_FRAME_MAX - 2);
}

static void a_step_east_is_the_documented_four_bytes(void **state)
{
    struct link link;

    (void)state;
    connect_link(&link);
    screen_print(&link.latest, 9, 30, ROLE_HERO, "@");
    link.latest.cursor.x = 30;
    send_frame(&link, (struct cells_frame){0});
    screen_print(&link.latest, 9, 30, ROLE_FLOOR, ".");
    screen_print(&link.latest, 9, 31, ROLE_HERO, "@");
    link.latest.cursor.x = 31;
    assert_int_equal(send_frame(&link, (struct cells_frame){0}), 4);
    assert_memory_equal(link.bytes, "\xfa\xff\xe3\xa0", 4);
}

static void a_variant_of_a_role_is_sent_as_that_role(void **state)
{
    struct link link;
    struct wire wire = wire_writer(link.bytes, sizeof link.bytes);
    uint8_t style = ROLE_MAGIC | STYLE_STANDOUT;

    (void)state;
    connect_link(&link);
    link.latest.cells[0][0] = (struct cell){'!', style | 1 << STYLE_VARIANT_SHIFT};
    cells_encode_frame(&wire, &link.shown, &(struct cells_frame){.latest = &link.latest, .rows = 1});
    assert_int_equal(decode(&link.decoder, link.bytes, wire.used), CELLS_EVENT_FRAME);
    assert_int_equal(link.decoder.styles[0][0], style);
}

static void sounds_last_for_one_frame(void **state)
{
    struct link link;

    (void)state;
    connect_link(&link);
    send_frame(&link, (struct cells_frame){.events = EVENT_MESSAGE | EVENT_GOLD | EVENT_DEATH});
    assert_int_equal(link.decoder.sounds, CELLS_SOUND_GOLD | CELLS_SOUND_DEATH);
    assert_int_equal(send_frame(&link, (struct cells_frame){.events = EVENT_MESSAGE}), 1);
    assert_int_equal(link.decoder.sounds, 0);
}

static void messages_arrive_in_order(void **state)
{
    uint8_t bytes[4 * CELLS_MESSAGE_MAX];
    struct wire wire = wire_writer(bytes, sizeof bytes);
    struct cells_decoder decoder;
    char long_text[200] = {0};

    (void)state;
    memset(long_text, '\n', sizeof long_text - 1);
    cells_encode_greeting(&wire);
    cells_encode_play_key(&wire, "k7mq-2xfd-9wha");
    cells_encode_pong(&wire);
    cells_encode_goodbye(&wire, CELLS_GOODBYE_KICKED, long_text);
    cells_encode_goodbye(&wire, CELLS_GOODBYE_IDLE, NULL);
    cells_decoder_start(&decoder);
    assert_int_equal(decode(&decoder, bytes, wire.used), CELLS_EVENT_GREETING);
    assert_int_equal(cells_decoder_next(&decoder), CELLS_EVENT_PLAY_KEY);
    assert_string_equal(decoder.text, "k7mq-2xfd-9wha");
    assert_int_equal(cells_decoder_next(&decoder), CELLS_EVENT_PONG);
    assert_int_equal(cells_decoder_next(&decoder), CELLS_EVENT_GOODBYE);
    assert_int_equal(decoder.reason, CELLS_GOODBYE_KICKED);
    assert_int_equal(strspn(decoder.text, "?"), CELLS_TEXT_MAX);
    assert_int_equal(cells_decoder_next(&decoder), CELLS_EVENT_GOODBYE);
    assert_string_equal(decoder.text, "");
    assert_int_equal(cells_decoder_next(&decoder), CELLS_EVENT_NONE);
}

static void the_decoder_stops_at_a_fault(void **state)
{
    static const char *const faults[] = {
        "\x01\x50",
        "\x01\x4fxy",
        "\x01\x4fx\xa0",
        "\x01\x4e\x1a\x03x",
        "\x1a\x02\x7f",
        "\xd0",
        "\x01\x4f\xf8\xff",
        "\x1f",
        "\x7f",
        "\xa6",
        "\xc8",
        "\x1d\x20",
        "\x1e\x06",
        "\x1d\x01\x80",
    };
    struct cells_decoder decoder;

    (void)state;
    for (int i = 0; i < COUNT_OF(faults); i++) {
        greet(&decoder);
        assert_int_equal(decode(&decoder, (const uint8_t *)faults[i], strlen(faults[i])), CELLS_EVENT_MALFORMED);
        assert_int_equal(decode(&decoder, BYTES("\xa0")), CELLS_EVENT_MALFORMED);
    }
    cells_decoder_start(&decoder);
    assert_int_equal(decode(&decoder, BYTES("CELLS\2")), CELLS_EVENT_WRONG_VERSION);
    cells_decoder_start(&decoder);
    assert_int_equal(decode(&decoder, BYTES("\xff\xfd\x18")), CELLS_EVENT_MALFORMED);
}

/* What the last byte means to a new parser. */
static enum cells_input parse(struct cells_parser *parser, const uint8_t *bytes, size_t length)
{
    enum cells_input input = CELLS_INPUT_NONE;

    *parser = (struct cells_parser){0};
    for (size_t i = 0; i < length; i++)
        input = cells_parse(parser, bytes[i]);
    return input;
}

static void a_hello_is_followed_by_keys(void **state)
{
    uint8_t hello[CELLS_HELLO_MAX];
    char options[CELLS_OPTIONS_MAX + 2] = {0};
    struct cells_parser parser;

    (void)state;
    memset(options, 'o', CELLS_OPTIONS_MAX);
    assert_int_equal(parse(&parser, hello, cells_build_hello(hello, sizeof hello, "key", options, true)),
                     CELLS_INPUT_HELLO);
    assert_true(parser.hello.resume);
    assert_string_equal(parser.hello.play_key, "key");
    assert_string_equal(parser.hello.options, options);
    assert_int_equal(cells_parse(&parser, '\r'), CELLS_INPUT_KEY);
    assert_int_equal(parser.key, KEY_ENTER);
    assert_int_equal(cells_parse(&parser, KEY_LAST), CELLS_INPUT_KEY);
    assert_int_equal(cells_parse(&parser, KEY_LAST + 1), CELLS_INPUT_NONE);
    assert_int_equal(cells_parse(&parser, CELLS_PING), CELLS_INPUT_PING);

    options[CELLS_OPTIONS_MAX] = 'o';
    assert_int_equal(cells_build_hello(hello, sizeof hello, "", options, false), 0);
    assert_int_equal(cells_build_hello(hello, CELLS_HELLO_BARE_SIZE, "k", "", false), 0);
}

static void a_hello_gets_a_verdict(void **state)
{
    struct cells_parser parser;

    (void)state;
    assert_int_equal(parse(&parser, BYTES("CELLS\1\0\0\0")), CELLS_INPUT_HELLO);
    assert_false(parser.hello.resume);
    assert_int_equal(parse(&parser, BYTES("CELLS\2\0\0\0")), CELLS_INPUT_WRONG_VERSION);
    assert_int_equal(parse(&parser, BYTES("G")), CELLS_INPUT_NOT_CELLS);
    assert_int_equal(parse(&parser, BYTES("CELLS\1\0\x20")), CELLS_INPUT_NOT_CELLS);
    assert_int_equal(parse(&parser, BYTES("CELLS\1\0\1\n\0")), CELLS_INPUT_NOT_CELLS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(old_screen_plus_frame_is_new_screen),
        cmocka_unit_test(the_busiest_screen_fits_the_stated_size),
        cmocka_unit_test(a_step_east_is_the_documented_four_bytes),
        cmocka_unit_test(a_variant_of_a_role_is_sent_as_that_role),
        cmocka_unit_test(sounds_last_for_one_frame),
        cmocka_unit_test(messages_arrive_in_order),
        cmocka_unit_test(the_decoder_stops_at_a_fault),
        cmocka_unit_test(a_hello_is_followed_by_keys),
        cmocka_unit_test(a_hello_gets_a_verdict),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
