/* The pages on which another player is followed: their live game, the wait while they are away, and their end. */
#ifndef SERVER_PAGES_WATCH_PAGE_H
#define SERVER_PAGES_WATCH_PAGE_H

#include "server/pages/question.h"

/* Each goes `back`, with a notice, if there is nothing to see. `number` is a game's, while it is in progress. */
void watch_page_follow_name(struct session *session, const char *name, destination *back);
void watch_page_follow_player_of(struct session *session, int64_t number, destination *back);
/* It shows no other game of that player's. */
void watch_page_follow_game(struct session *session, int64_t number, destination *back);
void watch_page_follow_deepest(struct session *session, destination *back);

#endif
