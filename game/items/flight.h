/* Missiles, which fly until something stops them. */
#ifndef GAME_ITEMS_FLIGHT_H
#define GAME_ITEMS_FLIGHT_H

#include "protocol/view/screen.h"

struct game;

/* Shows `glyph` flying from the hero. Returns the monster's, wall's or door's cell that stops it. */
struct point flight_fly(struct game *game, char glyph, struct point step);

/* The command t. */
void flight_throw(struct game *game);

#endif
