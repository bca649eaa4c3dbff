/* Bolts of lightning, flame and ice, which go a fixed way and rebound from walls. */
#ifndef GAME_ITEMS_BOLT_H
#define GAME_ITEMS_BOLT_H

#include "protocol/view/screen.h"

struct game;
struct monster;

enum bolt_kind { BOLT_LIGHTNING, BOLT_FLAME, BOLT_ICE };
enum { BOLT_REACH = 6 };

/* From a dragon, or from the hero if `dragon` is NULL. */
void bolt_cast(struct game *game, const struct monster *dragon, struct point step, enum bolt_kind kind);

#endif
