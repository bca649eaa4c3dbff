/*
 * The keys that log a player in, as they are stored: hashed. An SSH key or a Unix user is a key like any other.
 *
 * A player's first key comes through the journal, or from format 1, and is in their row of `players`. It is copied into
 * `keys` when it first changes, so no upgrade has to rewrite every player.
 */
#ifndef SCORES_KEYS_H
#define SCORES_KEYS_H

#include "scores/database.h"

enum { KEY_HASH_SIZE = 32, MOST_KEYS_HELD = 20 };

/* Where it was issued. These numbers are stored. */
enum key_origin {
    ORIGIN_UNKNOWN = 0,
    ORIGIN_TERMINAL = 1,
    ORIGIN_BROWSER = 2,
    ORIGIN_CLIENT = 3,
    ORIGIN_CARRIED = 4,
    ORIGIN_OPERATOR = 5,
    ORIGIN_SSH_KEY = 6,
    ORIGIN_UNIX_USER = 7,
    ORIGIN_BOT = 8, /* To a bot's hello. A visitor who begins with such a key is a bot. */
    ORIGIN_COUNT
};

struct stored_key {
    uint8_t hash[KEY_HASH_SIZE];
    enum key_origin origin;
    bool exposed;     /* It has crossed a link that others can read, or was got through a key that has. */
    bool by_password; /* The password issued it, and it goes when the password does. */
    int64_t created, used;
};

/* Those that are not revoked, oldest first. */
struct key_list {
    int count;
    struct stored_key all[MOST_KEYS_HELD];
};

/* Whether it is no play key, but something by which sshd or the kernel knows a client. */
static inline bool key_is_identity(const struct stored_key *key)
{
    return key->origin == ORIGIN_SSH_KEY || key->origin == ORIGIN_UNIX_USER;
}

/* NULL if it is not there. */
const struct stored_key *keys_find(const struct key_list *keys, const uint8_t hash[static KEY_HASH_SIZE]);

void keys_read(struct database *database, int64_t player, struct key_list *keys);

struct key_owner {
    int64_t player;  /* 0 if the key is no one's. */
    int64_t revoked; /* When, or 0. */
};
struct key_owner keys_owner(struct database *database, const uint8_t hash[static KEY_HASH_SIZE]);

/* `parent` is the key through which alone it was got, or NULL. Does nothing if the key is in use already. */
void keys_add(struct database *database, int64_t player, const struct stored_key *key, const uint8_t *parent);
int keys_count_children(struct database *database, int64_t player, const uint8_t parent[static KEY_HASH_SIZE]);

/* Returns its player, or 0 if it was exposed already or is no one's. */
int64_t keys_expose(struct database *database, const uint8_t hash[static KEY_HASH_SIZE]);
/* For a restore: exposes each key that is exposed or revoked in `later`, which may be damaged or in format 1. */
void keys_expose_as_in(struct database *database, struct database *later);
void keys_note_use(struct database *database, int64_t player, const uint8_t hash[static KEY_HASH_SIZE], int64_t now);

/* The latest to be revoked are remembered, so that their holders can be told. */
void keys_revoke(struct database *database, int64_t player, const uint8_t hash[static KEY_HASH_SIZE], int64_t now);
/* Those that were got through `parent`, but for `spared`. */
void keys_revoke_children(struct database *database, int64_t player, const uint8_t parent[static KEY_HASH_SIZE],
                          const uint8_t spared[static KEY_HASH_SIZE], int64_t now);
void keys_revoke_by_password(struct database *database, int64_t player, int64_t now);
void keys_revoke_all(struct database *database, int64_t player, int64_t now);

#endif
