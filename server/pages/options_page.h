/* What a player can choose: Rogue's own options, and how the game looks and is steered. */
#ifndef SERVER_PAGES_OPTIONS_PAGE_H
#define SERVER_PAGES_OPTIONS_PAGE_H

struct session;

void options_page_show(struct session *session);

#endif
