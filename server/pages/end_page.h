/* The end of a game: a tombstone, a victory, or a plain goodbye. */
#ifndef SERVER_PAGES_END_PAGE_H
#define SERVER_PAGES_END_PAGE_H

#include "server/pages/question.h"
#include <stdint.h>

struct outcome;
struct session;

/* `game` is its number in storage, or 0 if it never took a turn. */
void end_page_show(struct session *session, const struct outcome *outcome, int64_t game);
/* The same from storage, for a player who was cut off there. Goes on `otherwise` if that game is not theirs. */
void end_page_show_again(struct session *session, int64_t game, destination *otherwise);

#endif
