/* Passwords: hashed with Argon2id off the loop, a few at a time, and slow to guess from any one address. */
#ifndef SERVER_PAGES_ACCOUNT_PASSWORD_H
#define SERVER_PAGES_ACCOUNT_PASSWORD_H

#include "server/pages/question.h"

struct account;

/* Says how long to wait, if not. */
bool password_may_guess(struct session *session);

/* Calls back with a copy of the account, or with NULL and a notice of why not; but not if the session has ended. */
void password_check(struct session *session, const struct account *account, const char *typed,
                    void (*done)(struct session *, const struct account *));

/* For a trusted session. Asks for a new one twice, and stores it. */
void password_ask_for_new(struct session *session, destination *back);

#endif
