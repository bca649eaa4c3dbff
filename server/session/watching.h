/* The page on which another player's live game is watched. */
#ifndef SERVER_SESSION_WATCHING_H
#define SERVER_SESSION_WATCHING_H

#include "server/lobby/question.h"

/* `serial` is the game's, among those being played. Goes `back`, with a notice, if there is nothing to see. */
void watching_start(struct session *session, int64_t serial, destination *back);

#endif
