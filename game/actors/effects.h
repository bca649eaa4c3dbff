/* How the hero's passing conditions begin and wear off. */
#ifndef GAME_ACTORS_EFFECTS_H
#define GAME_ACTORS_EFFECTS_H

#include "game/world/timers.h"
#include <stdbool.h>

enum { CONFUSION_TURNS = 20, LONG_EFFECT_TURNS = 850 };

/* Turns on one of the hero's conditions for about `mean_turns`, or prolongs it. Returns whether it is new. */
bool effect_prolong(struct game *game, bool *condition, enum timer_kind timer, int mean_turns);
/* The same, followed by a sight_glance(). */
void effect_begin(struct game *game, bool *condition, enum timer_kind timer, int mean_turns);

void effect_end_confusion(struct game *game);
void effect_end_levitation(struct game *game);
void effect_end_haste(struct game *game);
/* These two are also cures, and do nothing to a hero who is well. */
void effect_end_hallucination(struct game *game);
void effect_end_blindness(struct game *game);

#endif
