/* The page on which a player or a watcher types a line of talk: on the message row, with the dungeon still in view. */
#ifndef SERVER_PAGES_TALK_PAGE_H
#define SERVER_PAGES_TALK_PAGE_H

#include "server/pages/question.h"

/* It opens even if nothing may be said, so that what is typed next is never taken for commands. */
void talk_page_show(struct session *session, destination *back);

/* The game behind it has changed. Does nothing on another page. */
void talk_page_redraw(struct session *session);

#endif
