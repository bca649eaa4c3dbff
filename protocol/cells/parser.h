/* Follows what a cells client sends, a byte at a time: its hello, then keys and pings. */
#ifndef PROTOCOL_CELLS_PARSER_H
#define PROTOCOL_CELLS_PARSER_H

#include "protocol/cells/format.h"
#include <stdbool.h>
#include <stdint.h>

enum cells_input {
    CELLS_INPUT_NONE,
    CELLS_INPUT_HELLO,  /* Once. See `hello`. */
    CELLS_INPUT_KEY,    /* See `key`. */
    CELLS_INPUT_PING,   /* To be answered with a pong. It is no sign that the player is there. */
    CELLS_INPUT_WINDOW, /* See `columns` and `rows`. */
    CELLS_INPUT_MEANT,  /* See `key`, which is NO_KEY if it has no meaning. */
    CELLS_INPUT_CHOICE, /* See `frame` and `key`. */
    CELLS_INPUT_WALK,   /* See `frame`, `rows` and `columns`, which may be off the map. */

    /* After one of these, every call returns it again. */
    CELLS_INPUT_WRONG_VERSION,
    CELLS_INPUT_NOT_CELLS,
};

/* The texts are printable ASCII, and empty if the client gave none. */
struct cells_hello {
    bool resume, bot;
    uint8_t extensions; /* Of CELLS_HELLO_EXTENSIONS, with those that they include. */
    char play_key[CELLS_PLAY_KEY_MAX + 1];
    char options[CELLS_OPTIONS_MAX + 1];
};

/* Starts as all zero. */
struct cells_parser {
    struct cells_hello hello;
    int key; /* As in protocol/key.h; a carriage return has become KEY_ENTER. */
    uint8_t columns, rows;
    uint16_t frame;

    /* The parser's own. */
    uint8_t state, taken, length, command, arguments[4];
};

enum cells_input cells_parse(struct cells_parser *parser, uint8_t byte);

#endif
