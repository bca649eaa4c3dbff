/* The part of xterm that moves text. Attributes are ignored, so that a thousand of these cost little. */
#ifndef TESTS_BENCH_KEYLOAD_SCREEN_H
#define TESTS_BENCH_KEYLOAD_SCREEN_H

#include "tests/bench/keyload/base.h"
#include <stdbool.h>

enum { MAX_PARAMS = 4 };

enum screen_state { IN_TEXT, IN_ESC, IN_CSI, IN_OSC, IN_CHARSET };

struct screen {
    char cell[ROWS][COLS];
    int y, x; /* x == COLS means a wrap is pending */
    int saved_y, saved_x;
    int top, bottom; /* scrolling region, inclusive */
    enum screen_state state;
    int param[MAX_PARAMS], param_index;
    char last; /* last glyph, for REP */
};

void screen_init(struct screen *s);
void screen_feed(struct screen *s, uint8_t c);
bool screen_shows(const struct screen *s, const char *text);
char screen_at(const struct screen *s, int y, int x);
bool cursor_follows(const struct screen *s, const char *text);
/* Rogue parks the cursor on the hero as the last act of drawing a turn. */
bool cursor_on_hero(const struct screen *s);
bool at_more_prompt(const struct screen *s);
bool game_is_over(const struct screen *s);

#endif
