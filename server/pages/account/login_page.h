/* The questions that log a player in, and out. */
#ifndef SERVER_PAGES_ACCOUNT_LOGIN_PAGE_H
#define SERVER_PAGES_ACCOUNT_LOGIN_PAGE_H

#include "server/pages/question.h"

void login_page_ask_for_key(struct session *session);
/* Logs in if what a client gave as its login name is a key. */
void login_page_try_login_name(struct session *session, const char *name);
/* For a name and password. On a link that others can read, it asks for a key instead, and says why. */
void login_page_show(struct session *session, destination *back);

/* Only a client that would otherwise come back as this player has anything to log out of. */
bool login_page_may_log_out(const struct session *session);
void login_page_log_out(struct session *session, destination *back);

/* Leaves the player for whoever this client is without them, and shows the lobby with this notice, a constant. */
void login_page_start_afresh(struct session *session, const char *notice);

/* After every login, once its page is up: tells the holder of an older key about a password on probation. */
void login_page_warn_of_probation(struct session *session);

#endif
