/* Which command each key gives. Keys are only ever exchanged, so every command always has one. */
#ifndef SERVER_PLAYERS_KEYMAP_H
#define SERVER_PLAYERS_KEYMAP_H

#include <stdbool.h>
#include <stdint.h>

enum { KEYMAP_SIZE = 128 };

enum keymap_preset { PRESET_VI, PRESET_KEYPAD, PRESET_WASD, PRESET_QAOP, PRESET_COUNT };

struct keymap {
    uint8_t command[KEYMAP_SIZE]; /* By the key that is typed. */
};

const char *keymap_preset_label(enum keymap_preset preset);
struct keymap keymap_preset(enum keymap_preset preset);
bool keymap_is_preset(const struct keymap *keymap, enum keymap_preset preset);

/* Space, Escape and the like keep their meaning everywhere. */
bool keymap_may_bind(int typed);
/* Whatever `typed` did moves to the key that `command` had. A direction takes Shift and Ctrl along, to run. */
void keymap_bind(struct keymap *keymap, int typed, int command);
int keymap_key_for(const struct keymap *keymap, int command);

#endif
