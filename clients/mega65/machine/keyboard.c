#include "clients/mega65/machine/keyboard.h"

#include "clients/mega65/machine/registers.h"
#include "protocol/key.h"

enum { MODIFIER_CONTROL = 0x04, QUEUE_MOST = 16 };

static const struct translation {
    uint8_t code, key;
} translations[] = {{0x0d, KEY_ENTER}, {0x14, KEY_DELETE}, {0x03, KEY_ESCAPE}, /* RETURN, DEL, STOP */
                    {0x9d, KEY_WEST},  {0x11, KEY_SOUTH},  {0x91, KEY_NORTH},  {0x1d, KEY_EAST}, {0xaf, '^'},
                    {0xa3, '\\'},      {0x1f, '?'}, /* The arrow up, the pound sign, HELP */
                    {0xf1, KEY_F1},    {0xf3, KEY_F3},     {0xf5, KEY_BUTTON}, {0xf7, KEY_F7},   {0, KEY_NONE}};

void keyboard_start(void)
{
    uint8_t i;

    for (i = 0; i != QUEUE_MOST; ++i)
        KEYBOARD_ASCII = 0;
}

uint8_t keyboard_read(void)
{
    const struct translation *translation;
    uint8_t code = KEYBOARD_ASCII, modifiers;

    if (code == 0)
        return KEY_NONE;
    modifiers = KEYBOARD_MODIFIERS;
    KEYBOARD_ASCII = 0;

    /* CTRL+T has the code of DEL, and CTRL+Q that of a cursor key. */
    if (code < ' ' && (modifiers & MODIFIER_CONTROL))
        return code;
    for (translation = translations; translation->code != 0; ++translation) {
        if (translation->code == code)
            return translation->key;
    }
    return code <= KEY_DELETE ? code : KEY_NONE;
}
