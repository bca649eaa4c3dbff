/* Things that fly across the map: thrown items and bolts. */
#ifndef GAME_ITEMS_FLIGHT_H
#define GAME_ITEMS_FLIGHT_H

#include "protocol/view/screen.h"

struct game;
struct monster;

enum bolt { BOLT_LIGHTNING, BOLT_FLAME, BOLT_ICE };
enum { BOLT_REACH = 6 };

/* Shows `glyph` flying from the hero. Returns the monster's, wall's or door's cell that stops it. */
struct point flight_fly(struct game *game, char glyph, struct point step);

/* From a dragon, or from the hero if `dragon` is NULL. */
void flight_bolt(struct game *game, const struct monster *dragon, struct point step, enum bolt kind);

/* The command t. */
void flight_throw(struct game *game);

#endif
