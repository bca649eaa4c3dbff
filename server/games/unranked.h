/* Why a finished game is on no board, in the words that the lobby and the site share. */
#ifndef SERVER_GAMES_UNRANKED_H
#define SERVER_GAMES_UNRANKED_H

#include "scores/results.h"

/* A sentence, for any standing that has no rank. */
const char *unranked_reason(enum standing standing);

#endif
