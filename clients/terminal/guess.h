/*
 * Draws steps and typed characters before a far server has answered them, where its hints allow. The rule is under
 * "Guessing" in docs/cells-protocol.md, and clients/web/guess.js follows it too.
 */
#ifndef CLIENTS_TERMINAL_GUESS_H
#define CLIENTS_TERMINAL_GUESS_H

#include "protocol/cells/decoder.h"
#include "protocol/view/screen.h"

enum { GUESS_KEYS_KEPT = 256 };

struct guess_key {
    uint8_t key;
    bool is_guessed, is_drawn, is_text;
    struct point expected; /* The hero's place in the dungeon, or for text the cursor. */
};

struct guess_cell {
    struct point at;
    struct cell cell;
};

/* Starts as all zero, for each connection. */
struct guess {
    /* From the server. */
    struct {
        uint8_t mode;
        struct point hero, hero_on_screen;
        struct cell ground;
        uint8_t room, erasable;
    } hint;
    uint8_t direction_of[UINT8_MAX + 1]; /* By key, from 1. */
    uint8_t ways[SCREEN_ROWS][SCREEN_COLUMNS];
    uint16_t answered_next;

    /* As of the last whole frame. */
    struct point cursor;
    uint16_t sent, answered;
    struct guess_key keys[GUESS_KEYS_KEPT]; /* By their count. */
    bool is_mid_frame, doubts;

    /* What is drawn over that frame. */
    int cell_count;
    struct guess_cell cells[CELLS_MOST_GUESSES];
    struct point guessed_cursor;
};

/* For each record, and at the end of each frame. */
void guess_take_record(struct guess *guess, const struct cells_decoder *decoder);
void guess_take_frame(struct guess *guess, struct point cursor);

/* For each key that has been sent. Returns whether that changes what is drawn. */
bool guess_take_key(struct guess *guess, uint8_t key);

/* Over a copy of the last frame. */
void guess_draw(const struct guess *guess, struct screen *screen);

#endif
