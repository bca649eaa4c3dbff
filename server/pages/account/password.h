/* Passwords: hashed with Argon2id off the loop, a few at a time, and slow to guess from any one address. */
#ifndef SERVER_PAGES_ACCOUNT_PASSWORD_H
#define SERVER_PAGES_ACCOUNT_PASSWORD_H

struct account;
struct session;

/* Calls back with a copy of the account, or with NULL and a notice of why not; but not if the session has ended. */
void password_check(struct session *session, const struct account *account, const char *typed,
                    void (*done)(struct session *, const struct account *));

/* Calls back with what to store, or else gives a notice of why not. */
void password_hash(struct session *session, const char *typed, void (*done)(struct session *, const char *hash));

#endif
