/* Becoming someone: a visitor with a fresh play key, or a stored player by their key or their password. */
#ifndef SERVER_PAGES_ACCOUNT_LOGIN_H
#define SERVER_PAGES_ACCOUNT_LOGIN_H

struct session;

enum login_result { LOGIN_DONE, LOGIN_UNKNOWN, LOGIN_REFUSED /* It was not looked up. */ };

void login_as_visitor(struct session *session);

/* Unless it is done, the session's notice says why. There is no call back to a session that has ended. */
void login_by_key(struct session *session, const char *key, void (*done)(struct session *, enum login_result));

/* For a session on the local socket. A user who is new becomes a visitor under their login name, if that is free. */
void login_by_uid(struct session *session, void (*done)(struct session *, enum login_result));

void login_ask_for_key(struct session *session);
void login_ask_for_password(struct session *session);

#endif
