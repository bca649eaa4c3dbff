/* Whatever a terminal sends, only keys come out, no more of them than bytes, and a silence clears what is held. */
#include "protocol/common.h"
#include "protocol/terminal/keyboard.h"
#include "tests/fuzz/fuzz.h"

enum { SILENCE = 0xfe };

static const struct terminal vt52 = {.vt52_keypad = true,
                                     .arrows = {{2, 0, "\033D"}, {2, 0, "\033B"}, {2, 0, "\033A"}, {2, 0, "\033C"}}},
                             odd = {.arrows = {{1, 0, "\b"},
                                               {1, 0, "\n"},
                                               {3, 0, "\001@\r"},
                                               {SEQUENCE_SIZE, 0, "\033[1111111111111111111111"}}};

static bool is_key(int key)
{
    return (key > 0 && key <= KEY_ENTER) || (key >= KEY_CENTER && key <= KEY_PASTE_END) ||
           (key >= KEY_WEST && key <= KEY_LAST);
}

static size_t type(struct keyboard *keyboard, const struct terminal *terminal, uint8_t byte)
{
    uint8_t keys[KEYBOARD_MOST_KEYS];
    int count;

    if (byte == SILENCE)
        return keyboard_timeout_ms(keyboard) > 0 && keyboard_time_out(keyboard) != 0;
    count = keyboard_receive(keyboard, terminal, byte, keys);
    REQUIRE(count >= 0 && count <= KEYBOARD_MOST_KEYS);
    for (int i = 0; i < count; i++)
        REQUIRE(is_key(keys[i]));
    return (size_t)count;
}

static void try_on(const struct terminal *terminal, const uint8_t *data, size_t size)
{
    /* Stand in for most bytes from 0xa0 up, so that noise is full of sequences. */
    static const uint8_t common[] = {ESCAPE, ESCAPE, ESCAPE, '[',  '[', 'O', '?',
                                     '1',    ';',    '~',    '\r', 'M', 'P', SILENCE};
    struct keyboard keyboard = {0};
    uint8_t last[KEYBOARD_MOST_KEYS];
    size_t keys = 0;

    for (size_t i = 0; i < size; i++) {
        bool stands_in = data[i] >= 0xa0 && !terminal->petscii;

        keys += type(&keyboard, terminal, stands_in ? common[data[i] % sizeof common] : data[i]);
        REQUIRE(keys <= i + 1);
    }
    type(&keyboard, terminal, SILENCE);
    type(&keyboard, terminal, SILENCE);
    REQUIRE(keyboard_timeout_ms(&keyboard) == 0);
    REQUIRE(keyboard_receive(&keyboard, terminal, '[', last) == 1 && last[0] == '[');
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    try_on(&terminal_ansi, data, size);
    try_on(&terminal_petscii40, data, size);
    try_on(&vt52, data, size);
    try_on(&odd, data, size);
    return 0;
}
