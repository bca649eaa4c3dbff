/* A player's keys: listing, making, revoking and replacing them. */
#ifndef SERVER_PAGES_ACCOUNT_KEY_LIST_PAGE_H
#define SERVER_PAGES_ACCOUNT_KEY_LIST_PAGE_H

struct session;

void key_list_page_show(struct session *session);

/* Each is for a session that change_authorize() has let through, and leads back to the account page. */
void key_list_page_make_key(struct session *session);
void key_list_page_replace_keys(struct session *session);

#endif
