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
    IN_COLUMNS,
    IN_ROWS,
    STOPPED_BY_VERSION,
    STOPPED_BY_FAULT,
};

static enum cells_input take_key(struct cells_parser *parser, uint8_t byte)
{
    if (byte == CELLS_PING)
        return CELLS_INPUT_PING;
    if (byte == CELLS_WINDOW)
        parser->state = IN_COLUMNS;
    if (byte > KEY_LAST || (byte > KEY_NOT_ASCII && byte < KEY_WEST))
        return CELLS_INPUT_NONE;
    parser->key = byte == '\r' ? KEY_ENTER : byte;
    return CELLS_INPUT_KEY;
}

static enum cells_input take_window(struct cells_parser *parser, uint8_t byte)
{
    bool last = parser->state == IN_ROWS;

    *(last ? &parser->rows : &parser->columns) = byte;
    parser->state = last ? IN_KEYS : IN_ROWS;
    return last ? CELLS_INPUT_WINDOW : CELLS_INPUT_NONE;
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
        parser->hello.resume = byte & CELLS_HELLO_RESUME;
        parser->hello.bot = byte & CELLS_HELLO_BOT;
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
    if (parser->state == IN_COLUMNS || parser->state == IN_ROWS)
        return take_window(parser, byte);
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
