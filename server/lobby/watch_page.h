/* What there is to see: the games being played, and those that have lately ended. */
#ifndef SERVER_LOBBY_WATCH_PAGE_H
#define SERVER_LOBBY_WATCH_PAGE_H

struct session;

void watch_page_show(struct session *session);

#endif
