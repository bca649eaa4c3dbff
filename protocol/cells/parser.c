#include "protocol/cells/parser.h"

#include "protocol/key.h"

/* What the next byte is. */
enum state {
    IN_MAGIC,
    IN_VERSION,
    IN_FLAGS,
    IN_PLAY_KEY_LENGTH,
    IN_PLAY_KEY,
    IN_OPTIONS_LENGTH,
    IN_OPTIONS,
    IN_KEYS,
    IN_ARGUMENTS,
    STOPPED_BY_VERSION,
    STOPPED_BY_FAULT,
};

static int count_arguments(uint8_t byte, bool has_data)
{
    switch (byte) {
    case CELLS_MEANT:
        return has_data ? 1 : 0;
    case CELLS_CHOOSE:
        return has_data ? 3 : 0;
    case CELLS_WALK:
        return has_data ? 4 : 0;
    case CELLS_WINDOW:
        return 2;
    default:
        return 0;
    }
}

static int key_of(uint8_t byte)
{
    return byte == '\r' ? KEY_ENTER : byte;
}

static enum cells_input take_key(struct cells_parser *parser, uint8_t byte)
{
    bool has_data = parser->hello.extensions & CELLS_HELLO_DATA;
    int first_after_gap = has_data ? KEY_EXPLORE : KEY_WEST;

    if (byte == CELLS_PING)
        return CELLS_INPUT_PING;
    parser->command = byte;
    parser->length = (uint8_t)count_arguments(byte, has_data);
    parser->taken = 0;
    if (parser->length > 0)
        parser->state = IN_ARGUMENTS;
    if (byte > KEY_LAST || (byte > KEY_NOT_ASCII && byte < first_after_gap))
        return CELLS_INPUT_NONE;
    parser->key = key_of(byte);
    return CELLS_INPUT_KEY;
}

static enum cells_input finish_command(struct cells_parser *parser)
{
    const uint8_t *arguments = parser->arguments;

    parser->frame = (uint16_t)(arguments[0] | arguments[1] << 8);
    switch (parser->command) {
    case CELLS_MEANT:
        parser->key = arguments[0] <= KEY_ENTER ? key_of(arguments[0]) : NO_KEY;
        return CELLS_INPUT_MEANT;
    case CELLS_CHOOSE:
        parser->key = arguments[2];
        return CELLS_INPUT_CHOICE;
    case CELLS_WALK:
        parser->rows = arguments[2];
        parser->columns = arguments[3];
        return CELLS_INPUT_WALK;
    default:
        parser->columns = arguments[0];
        parser->rows = arguments[1];
        return CELLS_INPUT_WINDOW;
    }
}

static enum cells_input take_argument(struct cells_parser *parser, uint8_t byte)
{
    parser->arguments[parser->taken++] = byte;
    if (parser->taken < parser->length)
        return CELLS_INPUT_NONE;
    parser->state = IN_KEYS;
    return finish_command(parser);
}

/* These two return the next state. In enum state, a text comes right after its length. */
static enum state take_length(struct cells_parser *parser, uint8_t length, int most)
{
    if (length > most)
        return STOPPED_BY_FAULT;
    parser->length = length;
    parser->taken = 0;
    return parser->state + (length > 0 ? 1 : 2);
}

static enum state take_character(struct cells_parser *parser, uint8_t character, char *text)
{
    if (!CELLS_IS_GLYPH(character))
        return STOPPED_BY_FAULT;
    text[parser->taken++] = (char)character;
    return parser->state + (parser->taken == parser->length);
}

static void take_flags(struct cells_hello *hello, uint8_t flags)
{
    hello->resume = flags & CELLS_HELLO_RESUME;
    hello->bot = flags & CELLS_HELLO_BOT;
    hello->extensions = flags & CELLS_HELLO_EXTENSIONS;
    if (flags & (CELLS_HELLO_DATA | CELLS_HELLO_HINTS))
        hello->extensions |= CELLS_HELLO_COUNT;
}

static enum state take_hello(struct cells_parser *parser, uint8_t byte)
{
    switch (parser->state) {
    case IN_MAGIC:
        if (byte != CELLS_MAGIC[parser->taken])
            return STOPPED_BY_FAULT;
        parser->taken++;
        return parser->taken < CELLS_MAGIC_LENGTH ? IN_MAGIC : IN_VERSION;
    case IN_VERSION:
        return byte == CELLS_VERSION ? IN_FLAGS : STOPPED_BY_VERSION;
    case IN_FLAGS:
        take_flags(&parser->hello, byte);
        return IN_PLAY_KEY_LENGTH;
    case IN_PLAY_KEY_LENGTH:
        return take_length(parser, byte, CELLS_PLAY_KEY_MAX);
    case IN_PLAY_KEY:
        return take_character(parser, byte, parser->hello.play_key);
    case IN_OPTIONS_LENGTH:
        return take_length(parser, byte, CELLS_OPTIONS_MAX);
    case IN_OPTIONS:
        return take_character(parser, byte, parser->hello.options);
    default:
        return parser->state;
    }
}

enum cells_input cells_parse(struct cells_parser *parser, uint8_t byte)
{
    if (parser->state == IN_KEYS)
        return take_key(parser, byte);
    if (parser->state == IN_ARGUMENTS)
        return take_argument(parser, byte);
    parser->state = take_hello(parser, byte);
    switch (parser->state) {
    case IN_KEYS:
        return CELLS_INPUT_HELLO;
    case STOPPED_BY_VERSION:
        return CELLS_INPUT_WRONG_VERSION;
    case STOPPED_BY_FAULT:
        return CELLS_INPUT_NOT_CELLS;
    default:
        return CELLS_INPUT_NONE;
    }
}
