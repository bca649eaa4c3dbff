/*
 * Players who are declared bots. A game is a bot's for good if a bot's hello has played any key of it, and otherwise
 * for as long as its player is declared one. It is marked from the first commit; a chore moves it between the boards.
 */
#ifndef SCORES_BOTS_H
#define SCORES_BOTS_H

#include "scores/chores.h"

/* Declares a player a bot, or undoes that. Returns whether some of their games are left to the chore. */
bool bots_declare(struct database *database, int64_t player, bool is_bot);

/* A piece of that chore. Returns whether there may be more. */
bool bots_continue(struct database *database, struct chore *chore);
/* Does a game's piece of it now, if one is due, since the game is about to lose its player. */
void bots_catch_up(struct database *database, int64_t player, int64_t game);

/* For a salvage, before the boards are rebuilt: makes players and their games agree again. */
void bots_mend(struct database *database);

#endif
