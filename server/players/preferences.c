#include "server/players/preferences.h"

#include "protocol/wire.h"
#include <string.h>

/* A new field needs a new version, and is read only from that version on: older players then get its default. */
enum { FIRST_VERSION = 1, VERSION_WITH_MUTES = 2 };
_Static_assert(KEYMAP_SIZE == 128, "a keymap is stored with no count before it");

struct preferences preferences_default(void)
{
    return (struct preferences){.options = default_options, .keymap = keymap_preset(PRESET_VI)};
}

/* `muted_count` if they are not there. */
static int find_muted(const struct preferences *preferences, int64_t player)
{
    int place = 0;

    while (place < preferences->muted_count && preferences->muted[place] != player)
        place++;
    return place;
}

bool preferences_has_muted(const struct preferences *preferences, int64_t player)
{
    return find_muted(preferences, player) < preferences->muted_count;
}

bool preferences_toggle_muted(struct preferences *preferences, int64_t player)
{
    int place = find_muted(preferences, player);

    if (place == MOST_MUTED)
        return false;
    if (place == preferences->muted_count) {
        preferences->muted[place] = player;
        preferences->muted_count++;
    } else {
        preferences->muted_count--;
        preferences->muted[place] = preferences->muted[preferences->muted_count];
    }
    return true;
}

static void transfer(struct wire *wire, struct preferences *preferences)
{
    int version = preferences->no_talk || preferences->muted_count > 0 ? VERSION_WITH_MUTES : FIRST_VERSION;

    WIRE_NUMBER(wire, version, FIRST_VERSION, VERSION_WITH_MUTES);
    options_transfer(wire, &preferences->options);
    WIRE_FLAG(wire, preferences->monochrome);
    WIRE_FLAG(wire, preferences->five_buttons);
    WIRE_FLAG(wire, preferences->no_watchers);
    WIRE_NUMBER(wire, preferences->walls, 0, WALLS_COUNT - 1);
    for (int key = 0; key < KEYMAP_SIZE; key++)
        WIRE_NUMBER(wire, preferences->keymap.command[key], 0, KEYMAP_SIZE - 1);
    if (version < VERSION_WITH_MUTES)
        return;
    WIRE_FLAG(wire, preferences->no_talk);
    WIRE_NUMBER(wire, preferences->muted_count, 0, MOST_MUTED);
    for (int i = 0; i < preferences->muted_count; i++)
        WIRE_NUMBER(wire, preferences->muted[i], 0, UINT32_MAX);
}

static size_t pack(struct preferences preferences, uint8_t bytes[static PREFERENCES_MAX_SIZE])
{
    struct wire wire = wire_writer(bytes, PREFERENCES_MAX_SIZE);

    transfer(&wire, &preferences);
    return wire.used;
}

/* The defaults are stored as no bytes at all, since they would be half of what a newcomer adds to the journal. */
void preferences_pack(const struct preferences *preferences, struct account *account)
{
    uint8_t defaults[PREFERENCES_MAX_SIZE];
    size_t size = pack(*preferences, account->preferences);
    bool are_default =
        size == pack(preferences_default(), defaults) && memcmp(account->preferences, defaults, size) == 0;

    account->preferences_size = are_default ? 0 : size;
}

struct preferences preferences_unpack(const struct account *account)
{
    struct wire wire = wire_reader(account->preferences, account->preferences_size);
    struct preferences preferences = preferences_default();

    transfer(&wire, &preferences);
    return wire_finished(&wire) ? preferences : preferences_default();
}
