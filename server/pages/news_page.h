/* The news, the latest first, a page at a time. */
#ifndef SERVER_PAGES_NEWS_PAGE_H
#define SERVER_PAGES_NEWS_PAGE_H

struct session;

void news_page_show(struct session *session);

#endif
