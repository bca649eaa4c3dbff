/* The page that tells a player who is watching, and mutes them. */
#ifndef SERVER_PAGES_WATCHERS_PAGE_H
#define SERVER_PAGES_WATCHERS_PAGE_H

struct session;

/* From the game, to which it goes back. */
void watchers_page_show(struct session *session);

#endif
