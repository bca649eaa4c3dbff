/* How to play, in one page. */
#ifndef SERVER_PAGES_GUIDE_PAGE_H
#define SERVER_PAGES_GUIDE_PAGE_H

struct session;

void guide_page_show(struct session *session);

#endif
