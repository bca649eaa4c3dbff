#include "protocol/channel/options.h"

#include "protocol/text.h"
#include "protocol/wire.h"
#include <assert.h>
#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#define SEPARATORS ",;: \t\r\n"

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
    char text[OPTION_TEXT_SIZE];

    if (length == 0)
        return "needs a value";
    if (option == OPTION_FILE)
        return NULL;
    if (option == OPTION_INVENTORY) {
        for (enum inventory_style style = 0; style < INVENTORY_STYLE_COUNT; style++)
            if (strncasecmp(value, inventory_style_names[style], length) == 0) {
                options->inventory = style;
                return NULL;
            }
        return "must be overwrite, slow or clear";
    }
    if (length >= OPTION_TEXT_SIZE)
        return "is too long: at most 50 characters are kept";
    text_sanitize(text, sizeof text, value, length);
    if (strncmp(text, value, length) != 0)
        return "must be ASCII";
    text_copy(option == OPTION_NAME ? options->name : options->fruit, OPTION_TEXT_SIZE, text);
    return NULL;
}

static const char unknown[] = "is not an option";

/* Steps past the setting at `*text`, and applies it if it can. Returns what is wrong, or NULL. */
static const char *parse_setting(struct options *options, const char **text)
{
    size_t length = strcspn(*text, ",;:= \t\r\n");
    bool negated = false;
    int option = find_option(*text, length, &negated);
    const char *value = *text + length + strspn(*text + length, " \t");

    if (*value != '=' && (option < OPTION_SWITCH_COUNT || option == NO_SUCH_OPTION)) {
        *text += length;
        if (option == NO_SUCH_OPTION)
            return unknown;
        options->on[option] = !negated;
        return NULL;
    }
    value += strspn(value, "= \t");
    length = strcspn(value, ",");
    *text = value + length;
    if (option == NO_SUCH_OPTION)
        return unknown;
    if (option < OPTION_SWITCH_COUNT)
        return "takes no value; put \"no\" before it to turn it off";
    while (length > 0 && isspace((unsigned char)value[length - 1]))
        length--;
    return set_value(options, option, value, length);
}

/* Another Rogue's string may hold many that are unknown, so those share one complaint. */
bool options_parse(struct options *options, const char *text, char *error, size_t error_size)
{
    enum { QUOTED_SIZE = 24, FAULTS_SIZE = 256 };
    char faults[FAULTS_SIZE] = "";
    int unknown_count = 0;

    error[0] = '\0';
    for (text += strspn(text, SEPARATORS); *text != '\0'; text += strspn(text, SEPARATORS)) {
        const char *start = text, *fault = parse_setting(options, &text);
        char setting[QUOTED_SIZE];

        text_sanitize(setting, sizeof setting, start, (size_t)(text - start));
        if (fault == unknown) {
            text_append(error, error_size, "%s\"%s\"", unknown_count > 0 ? ", " : "", setting);
            unknown_count++;
        } else if (fault) {
            text_append(faults, sizeof faults, "%s\"%s%s\" %s", faults[0] ? "; " : "", setting,
                        text - start >= QUOTED_SIZE ? "..." : "", fault);
        }
    }
    if (unknown_count > 0)
        text_append(error, error_size, " %s%s", unknown_count > 1 ? "are not options" : unknown, faults[0] ? "; " : "");
    text_append(error, error_size, "%s", faults);
    return error[0] == '\0';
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
