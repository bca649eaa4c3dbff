#include "clients/mega65/machine/keyboard.h"

#include "clients/mega65/machine/registers.h"
#include "protocol/key.h"

enum { MODIFIER_CONTROL = 0x04, QUEUE_MOST = 16 };

/* What the keyboard reports for those of its keys that do not give the ASCII that they should type. */
static const struct translation {
    uint8_t code, key;
} translations[] = {
    {0x0d, KEY_ENTER},  /* RETURN */
    {0x14, KEY_DELETE}, /* DEL */
    {0x03, KEY_ESCAPE}, /* STOP */
    {0x9d, KEY_WEST},   /* Cursor left */
    {0x11, KEY_SOUTH},  /* Cursor down */
    {0x91, KEY_NORTH},  /* Cursor up */
    {0x1d, KEY_EAST},   /* Cursor right */
    {0xaf, '^'},        /* The arrow beside RESTORE */
    {0xa3, '\\'},       /* The pound sign */
    {0x1f, '?'},        /* HELP */
    {0xf1, KEY_F1},     /* F1 */
    {0xf3, KEY_F3},     /* F3 */
    {0xf5, KEY_BUTTON}, /* F5 */
    {0xf7, KEY_F7},     /* F7 */
    {0, KEY_NONE},
};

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
