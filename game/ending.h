/* The ways a game ends, and what is reported of it. */
#ifndef GAME_ENDING_H
#define GAME_ENDING_H

#include "protocol/channel/outcome.h"

struct game;

_Noreturn void ending_die(struct game *game, int killer);
_Noreturn void ending_quit(struct game *game);
_Noreturn void ending_win(struct game *game);

/* Only for a game that is over. */
void ending_report(struct game *game, struct outcome *outcome);

#endif
