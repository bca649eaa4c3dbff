/* Things that happen every turn, or after so many turns. They are plain data, so that they can be saved. */
#ifndef GAME_WORLD_TIMERS_H
#define GAME_WORLD_TIMERS_H

#include <stdint.h>

struct game;

/* Stored in snapshots: add to the end. */
enum timer_kind {
    TIMER_FREE = 0,
    TIMER_MONSTERS = 1,
    TIMER_HEALING = 2,
    TIMER_DIGESTION = 3,
    TIMER_WANDERERS = 4, /* Rolls for a wandering monster. */
    TIMER_REDRAW_HALLUCINATION = 5,
    TIMER_WANDERER_PAUSE = 6, /* Until TIMER_WANDERERS starts again. */
    TIMER_CONFUSION = 7,
    TIMER_HALLUCINATION = 8,
    TIMER_SEE_INVISIBLE = 9,
    TIMER_BLINDNESS = 10,
    TIMER_LEVITATION = 11,
    TIMER_HASTE = 12,
    TIMER_DETECTION = 13,
    TIMER_KIND_COUNT
};

/* Relative to the hero's move. */
enum phase { PHASE_BEFORE = 0, PHASE_AFTER = 1 };

enum { EVERY_TURN = -1, WANDERER_PAUSE_TURNS = 70, TIMER_SLOTS = 48 };

/* Timers fire in slot order and a new one takes the first free slot, which decides the order of their rolls. */
struct timers {
    int used; /* No slot from here on has ever been taken. */
    int turns_since_wanderer_roll;
    struct timer {
        uint8_t kind, phase;
        int turns;
    } slots[TIMER_SLOTS];
};

void timer_start(struct game *game, enum timer_kind kind, enum phase phase, int turns);
/* Both act on the first timer of the kind, if there is one. */
void timer_extend(struct game *game, enum timer_kind kind, int turns);
void timer_cancel(struct game *game, enum timer_kind kind);

void timers_run(struct game *game, enum phase phase);

#endif
