#include "server/players/keymap.h"

#include "protocol/view/commands.h"
#include <ctype.h>
#include <string.h>

static const struct {
    const char *label;
    const char *moves; /* In the order of hjklyubn. */
    char wait;
} presets[PRESET_COUNT] = {
    [PRESET_VI] = {"vi keys: hjkl, and yubn", "hjklyubn", '.'},
    [PRESET_KEYPAD] = {"Keypad: the digits 1 to 9", "42867913", '5'},
    [PRESET_WASD] = {"WASD, and qezc", "aswdqezc", '.'},
    [PRESET_QAOP] = {"QAOP, and yubn", "oaqpyubn", '.'},
};

const char *keymap_preset_label(enum keymap_preset preset)
{
    return presets[preset].label;
}

struct keymap keymap_preset(enum keymap_preset preset)
{
    struct keymap keymap;

    for (int key = 0; key < KEYMAP_SIZE; key++)
        keymap.command[key] = (uint8_t)key;
    for (int i = 0; i < DIRECTION_COUNT; i++)
        keymap_bind(&keymap, presets[preset].moves[i], directions[i].key);
    keymap_bind(&keymap, presets[preset].wait, '.');
    return keymap;
}

bool keymap_is_preset(const struct keymap *keymap, enum keymap_preset preset)
{
    struct keymap other = keymap_preset(preset);

    return memcmp(keymap, &other, sizeof other) == 0;
}

bool keymap_may_bind(int typed)
{
    return typed > 0 && typed < DELETE && typed != ' ' && typed != ESCAPE && typed != CONTROL('C') &&
           typed != CONTROL('R');
}

int keymap_key_for(const struct keymap *keymap, int command)
{
    const uint8_t *found = memchr(keymap->command, command, KEYMAP_SIZE);

    return found ? (int)(found - keymap->command) : command;
}

static void exchange(struct keymap *keymap, int typed, int command)
{
    keymap->command[keymap_key_for(keymap, command)] = keymap->command[typed];
    keymap->command[typed] = (uint8_t)command;
}

/* Enter and flow control never arrive as the control keys that they are. */
static bool has_control_key(int letter)
{
    return !strchr("jmqs", letter) && keymap_may_bind(CONTROL(letter));
}

void keymap_bind(struct keymap *keymap, int typed, int command)
{
    exchange(keymap, typed, command);
    if (!direction_of_key(command) || !islower(typed))
        return;
    if (!direction_of_key(keymap->command[toupper(typed)]))
        exchange(keymap, toupper(typed), toupper(command));
    if (has_control_key(typed) && has_control_key(command) && !direction_of_key(keymap->command[CONTROL(typed)]))
        exchange(keymap, CONTROL(typed), CONTROL(command));
}
