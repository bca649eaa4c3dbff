/* What there is to see: the games being played, and those that have lately ended. */
#ifndef SERVER_PAGES_WATCH_LIST_PAGE_H
#define SERVER_PAGES_WATCH_LIST_PAGE_H

struct session;

void watch_list_page_show(struct session *session);

#endif
