/* The page on which a finished game is shown again. */
#ifndef SERVER_PAGES_REPLAY_PAGE_H
#define SERVER_PAGES_REPLAY_PAGE_H

#include "server/pages/question.h"

struct replay_player;

/* Goes `back`, with a notice, if it cannot be shown. */
void replay_page_start(struct session *session, int64_t game, destination *back);

/* For a link that has controls of its own; NULL on any other page. */
struct replay_player *replay_page_player(const struct session *session);

#endif
