/* Rogue's own options, and the ROGUEOPTS syntax for them. */
#ifndef PROTOCOL_CHANNEL_OPTIONS_H
#define PROTOCOL_CHANNEL_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>

struct wire;

/* The on-or-off switches come first, and are stored in this order. */
enum option_id {
    OPTION_TERSE = 0,
    OPTION_FLUSH = 1,
    OPTION_JUMP = 2,
    OPTION_SEE_FLOOR = 3,
    OPTION_PASS_GO = 4,
    OPTION_TOMBSTONE = 5,
    OPTION_SWITCH_COUNT,
    OPTION_INVENTORY = OPTION_SWITCH_COUNT,
    OPTION_NAME,
    OPTION_FRUIT,
    OPTION_COUNT
};

/* Stored: add to the end. */
enum inventory_style { INVENTORY_OVERWRITE = 0, INVENTORY_SLOW = 1, INVENTORY_CLEAR = 2, INVENTORY_STYLE_COUNT };

enum { OPTION_TEXT_SIZE = 51 };

struct options {
    bool on[OPTION_SWITCH_COUNT];
    enum inventory_style inventory;
    char name[OPTION_TEXT_SIZE]; /* For the tombstone only. */
    char fruit[OPTION_TEXT_SIZE];
};
extern const struct options default_options;

const char *option_name(enum option_id option);
const char *option_label(enum option_id option);
const char *option_value(const struct options *options, enum option_id option);
bool options_equal(const struct options *a, const struct options *b);

/* Applies a string such as "terse,nojump,fruit=fig". On false, `error` names the settings that were left out. */
bool options_parse(struct options *options, const char *text, char *error, size_t error_size);

void options_transfer(struct wire *wire, struct options *options);

#endif
