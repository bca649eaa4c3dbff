/* The news: as a page, as a panel of the front page, and as an Atom feed. */
#ifndef SERVER_WEB_PAGES_NEWS_PAGES_H
#define SERVER_WEB_PAGES_NEWS_PAGES_H

#include "server/web/render_job.h"

renderer news_pages_render_list, news_pages_render_feed;

/* It is left out while there is no news. */
void news_pages_write_panel(struct evbuffer *out, struct database *database);

#endif
