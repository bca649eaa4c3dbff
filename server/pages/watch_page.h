/* The page on which another player's live game is watched. */
#ifndef SERVER_PAGES_WATCH_PAGE_H
#define SERVER_PAGES_WATCH_PAGE_H

#include "server/pages/question.h"

/* `serial` is the game's, among those being played. Goes `back`, with a notice, if there is nothing to see. */
void watch_page_start(struct session *session, int64_t serial, destination *back);

#endif
