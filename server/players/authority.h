/* Who may do what to an account. The pages ask, in order to offer a change, and the writer again as it commits one. */
#ifndef SERVER_PLAYERS_AUTHORITY_H
#define SERVER_PLAYERS_AUTHORITY_H

#include "scores/accounts.h"

enum { PROBATION_SECONDS = 7 * 24 * 60 * 60 };

/* What a session has shown. */
struct proof {
    bool private; /* Its link is encrypted. */
    bool has_key; /* If not, it is logged in by the password alone. */
    uint8_t key[KEY_HASH_SIZE];
    char password[PASSWORD_HASH_SIZE]; /* The stored hash that a typed password last matched, or empty. */
    int64_t password_given;            /* When. */
};

enum act {
    ACT_PLAY,
    ACT_NAME,
    ACT_SET_PASSWORD,
    ACT_CANCEL_PASSWORD,
    ACT_ADD_KEY,
    ACT_REVOKE_PASSWORDS_KEY, /* One that the password issued. */
    ACT_REVOKE_KEY,
    ACT_DELETE,
};

enum verdict {
    ALLOWED,
    NEEDS_PASSWORD,
    NEEDS_ENCRYPTION,
    NEEDS_UNEXPOSED_KEY,
    NEEDS_PROBATION_OVER,
    NEEDS_OPERATOR,
    NEEDS_LOGIN, /* What logged the session in no longer does. */
    POINTLESS,
};

enum verdict authority_judge(const struct account *account, const struct proof *proof, enum act act, int64_t now);

/* The key that the session came in with. NULL if there is none, or it has been revoked. */
const struct stored_key *authority_key(const struct account *account, const struct proof *proof);

bool authority_is_on_probation(const struct account *account, int64_t now);

/* Whether logging out may revoke this key: not if an eavesdropper could be asking, nor if it would lose the account. */
bool authority_may_give_up(const struct account *account, const struct stored_key *key);

#endif
