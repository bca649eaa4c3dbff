/* Any bytes into both ends of the cells protocol. */
#include "protocol/cells/decoder.h"
#include "protocol/cells/hello.h"
#include "protocol/cells/parser.h"
#include "protocol/key.h"
#include "tests/fuzz/fuzz.h"
#include <string.h>

static void greet(struct cells_decoder *decoder)
{
    cells_decoder_start(decoder);
    decoder->takes_records = true;
    cells_decoder_feed(decoder, (const uint8_t *)CELLS_MAGIC "\1", CELLS_MAGIC_LENGTH + 1);
    REQUIRE(cells_decoder_next(decoder) == CELLS_EVENT_GREETING);
}

/* False at a fault. The MEGA65 uses all of these as indexes, unchecked. */
static bool decode(struct cells_decoder *decoder, const uint8_t *bytes, size_t length)
{
    enum cells_event event;

    cells_decoder_feed(decoder, bytes, length);
    while ((event = cells_decoder_next(decoder)) != CELLS_EVENT_NONE && event != CELLS_EVENT_MALFORMED) {
        REQUIRE(event != CELLS_EVENT_FRAME || (decoder->row < CELLS_ROWS && decoder->column < CELLS_COLUMNS));
        REQUIRE(event != CELLS_EVENT_GOODBYE || decoder->reason < CELLS_GOODBYE_COUNT);
        REQUIRE(event != CELLS_EVENT_PLAY_KEY || strlen(decoder->text) <= CELLS_PLAY_KEY_MAX);
    }
    return event == CELLS_EVENT_NONE;
}

/* Returns how many bytes were taken, up to and with the first fault. Cutting them up must change nothing. */
static size_t fuzz_decoder(const uint8_t *data, size_t size)
{
    struct cells_decoder bytewise, whole;
    size_t taken = 0;
    bool is_sound = true;

    greet(&bytewise);
    greet(&whole);
    while (taken < size && is_sound)
        is_sound = decode(&bytewise, data + taken++, 1);
    REQUIRE(decode(&whole, data, size) == is_sound);
    for (int y = 0; y < CELLS_ROWS; y++) {
        for (int x = 0; x < CELLS_COLUMNS; x++) {
            REQUIRE(CELLS_IS_GLYPH(whole.glyphs[y][x]) && whole.styles[y][x] < CELLS_STYLE_COUNT);
            REQUIRE(whole.glyphs[y][x] == bytewise.glyphs[y][x] && whole.styles[y][x] == bytewise.styles[y][x]);
        }
    }
    return taken;
}

/* The bytes follow some part of a good hello. */
static void fuzz_parser(const uint8_t *data, size_t size)
{
    uint8_t hello[CELLS_HELLO_MAX];
    size_t start = size % (cells_build_hello(hello, sizeof hello, "k", "o", (int)size) + 1);
    struct cells_parser parser = {0};

    for (size_t i = 0; i < start + size; i++) {
        enum cells_input input = cells_parse(&parser, i < start ? hello[i] : data[i - start]);

        REQUIRE(input != CELLS_INPUT_KEY || parser.key <= KEY_LAST);
        REQUIRE(input != CELLS_INPUT_MEANT || parser.key <= KEY_ENTER);
        REQUIRE(parser.hello.play_key[CELLS_PLAY_KEY_MAX] == '\0' && parser.hello.options[CELLS_OPTIONS_MAX] == '\0');
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    for (size_t at = 0; at < size;)
        at += fuzz_decoder(data + at, size - at);
    fuzz_parser(data, size);
    return 0;
}
