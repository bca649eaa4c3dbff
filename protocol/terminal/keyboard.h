/* Turns the bytes that a terminal sends into keys. No part of a sequence or a report, known or not, is typed. */
#ifndef PROTOCOL_TERMINAL_KEYBOARD_H
#define PROTOCOL_TERMINAL_KEYBOARD_H

#include "protocol/key.h"
#include "protocol/terminal/terminal.h"

enum { KEYBOARD_MOST_KEYS = 2 };

struct keyboard {
    uint8_t state;
    uint8_t length;
    uint8_t coordinates;   /* Still to come, of a mouse report. */
    uint8_t continuations; /* Still to come, if the last character was UTF-8. */
    uint8_t letter_case;   /* How a PETSCII terminal sends its letters. */
    int8_t ascii_lead;     /* How many more of its choices have looked like ASCII than like PETSCII. */
    bool pasting;
    char held[SEQUENCE_SIZE]; /* What has come of an unfinished sequence. */
};

/* Returns how many keys the byte completes. */
int keyboard_receive(struct keyboard *keyboard, const struct terminal *terminal, uint8_t byte,
                     uint8_t keys[static KEYBOARD_MOST_KEYS]);

/* If this is not 0 and nothing comes for that many milliseconds, call keyboard_time_out(). */
int keyboard_timeout_ms(const struct keyboard *keyboard);
/* Returns a key that was held, such as a lone Escape, or KEY_PASTE_END, or 0. Then ask for the timeout again. */
int keyboard_time_out(struct keyboard *keyboard);

/* Call it before keyboard_receive() for a PETSCII byte that answers a menu, and so is unlikely to have had Shift. */
void keyboard_note_choice(struct keyboard *keyboard, uint8_t byte);
/* For when the player has said what the terminal is, so that what was learned from its keys is learned again. */
void keyboard_forget_terminal(struct keyboard *keyboard);

#endif
