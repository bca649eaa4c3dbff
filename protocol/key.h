/* A key as the server knows it, whatever the terminal sent. ASCII stands for itself. Cells clients send these bytes. */
#ifndef PROTOCOL_KEY_H
#define PROTOCOL_KEY_H

enum key {
    KEY_ENTER = 0x80,
    KEY_BUTTON = 0x81,      /* A joystick's: opens the five-button menu, and chooses from it. */
    KEY_CENTER = 0x82,      /* The middle of the keypad. */
    KEY_NOT_ASCII = 0x83,   /* Any other character. It is no command, and text that holds one is refused. */
    KEY_PASTE_START = 0x84, /* What comes between these two is only ever text. Cells clients do not send them. */
    KEY_PASTE_END = 0x85,

    KEY_EXPLORE = 0x86, /* These two start a walk, which the server turns into steps. */
    KEY_TO_STAIRS = 0x87,

    /* Arrows and the keypad, in the order of hjklyubn. */
    KEY_WEST = 0x88,
    KEY_SOUTH,
    KEY_NORTH,
    KEY_EAST,
    KEY_NORTHWEST,
    KEY_NORTHEAST,
    KEY_SOUTHWEST,
    KEY_SOUTHEAST,
    /* Added to one of those for Shift or Ctrl: a careful run. */
    KEY_RUN_OFFSET = 8,
    KEY_LAST = KEY_SOUTHEAST + KEY_RUN_OFFSET
};

/* In the server only: in place of a key, and added to one that was chosen by its meaning and so is not remapped. */
enum { NO_KEY = -1, KEY_CHOSEN = 0x100 };

#endif
