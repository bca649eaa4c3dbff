/* Becoming someone: a visitor with a fresh play key, or a player by a key, an identity or a password. */
#ifndef SERVER_PAGES_ACCOUNT_LOGIN_H
#define SERVER_PAGES_ACCOUNT_LOGIN_H

#include "scores/accounts.h"

struct session;

enum login_result { LOGIN_DONE, LOGIN_UNKNOWN, LOGIN_REFUSED /* Banned, or it could not be looked up. */ };

/* Unless it is done, the session's notice says why. There is no call back to a session that has ended. */
typedef void login_callback(struct session *session, enum login_result result);

void login_as_visitor(struct session *session);

/* A good key is answered at once. An address that has had its share of wrong ones waits for the answer to those. */
void login_by_key(struct session *session, const char *key, login_callback *done);
/* For a login name, which may be a key. If it is only a name, it is unknown, with no notice, and is no wrong guess. */
void login_by_possible_key(struct session *session, const char *text, login_callback *done);

/*
 * By the client's SSH key or Unix user, and otherwise as a visitor, so never unknown. A user who is new is shown under
 * their login name, if that is free.
 */
void login_by_identity(struct session *session, login_callback *done);

/* With the account whose password the session has just given. A client that keeps keys gets one of its own. */
void login_by_password(struct session *session, const struct account *account, login_callback *done);

/* Whatever comes of it, a whole key that has crossed an unencrypted link has been seen. */
void login_note_typed(struct session *session, const char *typed);

#endif
