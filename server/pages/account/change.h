/*
 * Every change that a session makes to its account. The writer reads the account, judges the session's proof against
 * that, and makes the change, all in one transaction: so nothing that was under way can land after a reset.
 */
#ifndef SERVER_PAGES_ACCOUNT_CHANGE_H
#define SERVER_PAGES_ACCOUNT_CHANGE_H

#include "server/pages/question.h"
#include "server/players/authority.h"
#include "server/players/play_key.h"
#include "server/session/session_job.h"

struct change;

struct change_type {
    enum act act;
    /* On the writer, perhaps more than once. Returns NULL, or before it has changed anything, why it refuses. */
    const char *(*apply)(struct change *change, struct database *database);
    /* If it was made. By then the player is up to date, and the session may have ended. */
    void (*made)(struct session *session, struct change *change);
    destination *failed; /* Optional: in place of `back`, and even if the session has ended. A notice says why. */
};

struct change {
    struct session_job job;
    const struct change_type *type;
    destination *back;

    /* For the type to use. */
    struct stored_key key, identity;
    char play_key[PLAY_KEY_SIZE];
    char text[PASSWORD_HASH_SIZE];

    struct proof proof;
    int64_t now, player;
    struct account account; /* As it was, in `apply`; as it is, in `made`. */
    enum verdict verdict;
    const char *refusal;
};

/* Comes with a fresh play key, in `key` and `play_key`, for a change that needs one. */
struct change *change_new(struct session *session, const struct change_type *type, destination *back);
/* For a session whose player is stored. */
void change_submit(struct change *change);

/* For `apply`: adds `key`, as the password's if that was given. With `make_room`, the password's stalest key may go. */
const char *change_add_key(struct change *change, struct database *database, bool make_room);
/* For `apply`: adds `identity`, unless it is someone's already. `parent` is as for keys_add(). */
void change_add_identity(struct change *change, struct database *database, const struct stored_key *parent);
/* For `apply`: gives a client that knows the password a key, which is `identity` if that can be, or else `key`. */
const char *change_equip_client(struct change *change, struct database *database);
/* For `made`, after that: the session goes on by whichever it got. */
void change_hand_over(struct session *session, const struct change *change);

enum verdict change_judge(const struct session *session, enum act act);
/* Whether it is allowed, or would be once the password was given. */
bool change_is_offered(const struct session *session, enum act act);
/* Goes on to `next`, by way of asking for the password if that is needed. Otherwise it says why not. */
void change_authorize(struct session *session, enum act act, destination *next, destination *back);

/* Stores a visitor, so that there is an account to change. Says why not, if not. */
bool change_store_player(struct session *session);

#endif
