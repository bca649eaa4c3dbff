/* The top ten, and where the player's last game stands. */
#ifndef SERVER_PAGES_SCORE_PAGE_H
#define SERVER_PAGES_SCORE_PAGE_H

#include "server/pages/question.h"

void score_page_show(struct session *session, destination *back);

/* A replay has settled whether this game is ranked. */
void score_page_game_judged(struct session *session, int64_t game);

#endif
