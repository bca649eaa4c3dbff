#include "protocol/channel/options.h"

#include "protocol/text.h"
#include "protocol/wire.h"
#include <assert.h>
#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

/* Old ROGUEOPTS strings name a save file. It is accepted and ignored. */
enum { OPTION_FILE = OPTION_COUNT, NO_SUCH_OPTION };

/* An abbreviation means the first option that it fits. */
static const struct {
    const char *name, *label;
} table[] = {
    [OPTION_TERSE] = {"terse", "Short messages"},
    [OPTION_FLUSH] = {"flush", "Drop keys typed ahead in a fight"},
    [OPTION_JUMP] = {"jump", "Draw the hero only when a run ends"},
    [OPTION_SEE_FLOOR] = {"seefloor", "Show lamplit floor in dark rooms"},
    [OPTION_PASS_GO] = {"passgo", "Run around the bends of passages"},
    [OPTION_TOMBSTONE] = {"tombstone", "Raise a tombstone after a death"},
    [OPTION_INVENTORY] = {"inven", "Inventory style"},
    [OPTION_NAME] = {"name", "Name on the tombstone"},
    [OPTION_FRUIT] = {"fruit", "Favorite fruit"},
    [OPTION_FILE] = {"file", NULL},
};

static const char *const inventory_style_names[INVENTORY_STYLE_COUNT] = {"Overwrite", "Slow", "Clear"};

const struct options default_options = {
    .on = {[OPTION_SEE_FLOOR] = true, [OPTION_TOMBSTONE] = true},
    .inventory = INVENTORY_CLEAR,
    .fruit = "slime-mold",
};

const char *option_name(enum option_id option)
{
    return table[option].name;
}

const char *option_label(enum option_id option)
{
    return table[option].label;
}

const char *option_value(const struct options *options, enum option_id option)
{
    if (option < OPTION_SWITCH_COUNT)
        return options->on[option] ? "True" : "False";
    if (option == OPTION_INVENTORY)
        return inventory_style_names[options->inventory];
    return option == OPTION_NAME ? options->name : options->fruit;
}

bool options_equal(const struct options *a, const struct options *b)
{
    return memcmp(a->on, b->on, sizeof a->on) == 0 && a->inventory == b->inventory && strcmp(a->name, b->name) == 0 &&
           strcmp(a->fruit, b->fruit) == 0;
}

static int find_option(const char *word, size_t length, bool *negated)
{
    for (int option = 0; length > 0 && option < COUNT_OF(table); option++) {
        *negated = option < OPTION_SWITCH_COUNT && length > 2 && strncasecmp(word, "no", 2) == 0;
        if (*negated ? strncasecmp(word + 2, table[option].name, length - 2) == 0
                     : strncasecmp(word, table[option].name, length) == 0)
            return option;
    }
    return NO_SUCH_OPTION;
}

/* Returns what is wrong, or NULL. */
static const char *set_value(struct options *options, int option, const char *value, size_t length)
{
    if (length == 0)
        return "needs a value";
    if (option == OPTION_INVENTORY) {
        for (options->inventory = 0; options->inventory < INVENTORY_STYLE_COUNT; options->inventory++)
            if (strncasecmp(value, inventory_style_names[options->inventory], length) == 0)
                return NULL;
        return "must be overwrite, slow or clear";
    }
    if (option != OPTION_FILE)
        text_sanitize(option == OPTION_NAME ? options->name : options->fruit, OPTION_TEXT_SIZE, value, length);
    return NULL;
}

/* Applies the setting at `*text` and steps past it. Returns what is wrong, or NULL. */
static const char *parse_setting(struct options *options, const char **text)
{
    size_t length = strcspn(*text, ",;:= \t\r\n");
    bool negated = false;
    int option = find_option(*text, length, &negated);
    const char *value = *text + length + strspn(*text + length, " \t");

    if (option == NO_SUCH_OPTION)
        return "is not an option";
    if (option < OPTION_SWITCH_COUNT) {
        options->on[option] = !negated;
        *text = value;
        return *value == '=' ? "takes no value; put \"no\" before it to turn it off" : NULL;
    }
    value += strspn(value, "= \t");
    length = strcspn(value, ",");
    *text = value + length;
    while (length > 0 && isspace((unsigned char)value[length - 1]))
        length--;
    return set_value(options, option, value, length);
}

bool options_parse(struct options *options, const char *text, char *error, size_t error_size)
{
    static const char separators[] = ",;: \t\r\n";
    struct options parsed = *options;

    for (text += strspn(text, separators); *text != '\0'; text += strspn(text, separators)) {
        const char *start = text, *fault = parse_setting(&parsed, &text);

        if (fault) {
            char setting[OPTION_TEXT_SIZE];

            text_sanitize(setting, sizeof setting, start, strcspn(start, ","));
            snprintf(error, error_size, "\"%s\" %s", setting, fault);
            return false;
        }
    }
    *options = parsed;
    return true;
}

/*
 * The first six switches are stored as a number each. The first of those numbers is a set of bits: bit 0 is the first
 * switch, and bits 1 and up are any switches beyond the six, which older data therefore has off.
 */
enum { SEPARATE_SWITCHES = 6, LATER_SWITCHES = OPTION_SWITCH_COUNT - SEPARATE_SWITCHES };
static_assert(LATER_SWITCHES >= 0 && LATER_SWITCHES <= 6, "the first number of stored options must stay one byte");
static_assert(OPTION_TEXT_SIZE >= 51, "stored names and fruits must still fit");

static int switch_of_bit(int bit)
{
    return bit == 0 ? 0 : SEPARATE_SWITCHES + bit - 1;
}

void options_transfer(struct wire *wire, struct options *options)
{
    int bits = 0;

    for (int bit = 0; wire->out && bit <= LATER_SWITCHES; bit++)
        bits |= options->on[switch_of_bit(bit)] << bit;
    WIRE_NUMBER(wire, bits, 0, (2 << LATER_SWITCHES) - 1);
    for (int bit = 0; bit <= LATER_SWITCHES; bit++)
        options->on[switch_of_bit(bit)] = bits >> bit & 1;
    for (int option = 1; option < SEPARATE_SWITCHES; option++)
        WIRE_FLAG(wire, options->on[option]);
    WIRE_NUMBER(wire, options->inventory, 0, INVENTORY_STYLE_COUNT - 1);
    WIRE_TEXT(wire, options->name);
    WIRE_TEXT(wire, options->fruit);
}
