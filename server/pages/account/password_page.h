/* Adding, changing and cancelling a password. */
#ifndef SERVER_PAGES_ACCOUNT_PASSWORD_PAGE_H
#define SERVER_PAGES_ACCOUNT_PASSWORD_PAGE_H

struct session;

/* Each is for a session that change_authorize() has let through, and leads back to the account page. */
void password_page_show(struct session *session);
void password_page_cancel(struct session *session);

#endif
