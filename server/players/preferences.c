#include "server/players/preferences.h"

#include "protocol/wire.h"

/* A new field needs a new version, and is read only from that version on: older players then get its default. */
enum { PREFERENCES_VERSION = 1 };
_Static_assert(KEYMAP_SIZE == 128, "a keymap is stored with no count before it");

struct preferences preferences_default(void)
{
    return (struct preferences){.options = default_options, .keymap = keymap_preset(PRESET_VI)};
}

static void transfer(struct wire *wire, struct preferences *preferences)
{
    wire_number(wire, PREFERENCES_VERSION, 1, PREFERENCES_VERSION);
    options_transfer(wire, &preferences->options);
    WIRE_FLAG(wire, preferences->monochrome);
    WIRE_FLAG(wire, preferences->five_buttons);
    WIRE_FLAG(wire, preferences->no_watchers);
    WIRE_NUMBER(wire, preferences->walls, 0, WALLS_COUNT - 1);
    for (int key = 0; key < KEYMAP_SIZE; key++)
        WIRE_NUMBER(wire, preferences->keymap.command[key], 0, KEYMAP_SIZE - 1);
}

void preferences_pack(struct preferences *preferences, struct account *account)
{
    struct wire wire = wire_writer(account->preferences, sizeof account->preferences);

    transfer(&wire, preferences);
    account->preferences_size = wire.used;
}

struct preferences preferences_unpack(const struct account *account)
{
    struct wire wire = wire_reader(account->preferences, account->preferences_size);
    struct preferences preferences = preferences_default();

    transfer(&wire, &preferences);
    return wire_finished(&wire) ? preferences : preferences_default();
}
