/* The page on which a finished game is shown again. */
#ifndef SERVER_SESSION_REPLAYING_H
#define SERVER_SESSION_REPLAYING_H

#include "server/lobby/question.h"

struct playback;

/* Goes `back`, with a notice, if it cannot be shown. */
void replaying_start(struct session *session, int64_t game, destination *back);

/* For a link that has controls of its own; NULL on any other page. */
struct playback *replaying_playback(const struct session *session);

#endif
