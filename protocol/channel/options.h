/* Rogue's own options, and the ROGUEOPTS syntax for them. */
#ifndef PROTOCOL_CHANNEL_OPTIONS_H
#define PROTOCOL_CHANNEL_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>

struct wire;

enum option_id {
    OPTION_TERSE,
    OPTION_FLUSH,
    OPTION_JUMP,
    OPTION_SEE_FLOOR,
    OPTION_PASS_GO,
    OPTION_TOMBSTONE,
    OPTION_SWITCH_COUNT,
    OPTION_INVENTORY = OPTION_SWITCH_COUNT,
    OPTION_NAME,
    OPTION_FRUIT,
    OPTION_COUNT
};

enum inventory_style { INVENTORY_OVERWRITE, INVENTORY_SLOW, INVENTORY_CLEAR, INVENTORY_STYLE_COUNT };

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

/* Applies a string such as "terse,nojump,fruit=fig". On false, `options` is unchanged and `error` names the fault. */
bool options_parse(struct options *options, const char *text, char *error, size_t error_size);

void options_transfer(struct wire *wire, struct options *options);

#endif
