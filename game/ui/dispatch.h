/* Which key is which command. */
#ifndef GAME_UI_DISPATCH_H
#define GAME_UI_DISPATCH_H

#include <stdbool.h>

struct game;

/* Carries out the command, or says that there is none. */
void dispatch_key(struct game *game, int key);

/* Whether a number before the key repeats it. */
bool dispatch_is_countable(int key);

#endif
