/* Choosing a set of keys, or pressing one for each action. Nothing changes until the player has seen it and agreed. */
#ifndef SERVER_PAGES_KEYS_PAGE_H
#define SERVER_PAGES_KEYS_PAGE_H

struct session;

void keys_page_show(struct session *session);

#endif
