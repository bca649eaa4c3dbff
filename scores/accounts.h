/* Players, as they are stored. */
#ifndef SCORES_ACCOUNTS_H
#define SCORES_ACCOUNTS_H

#include "scores/keys.h"
#include "scores/saves.h"

enum { NAME_SIZE = 21, PASSWORD_HASH_SIZE = 128, PREFERENCES_MAX_SIZE = 512 };

enum { MOST_CONTEST_SAVES = 6 };

enum account_role { ACCOUNT_WIZARD = 1, ACCOUNT_AUTHOR = 2, ACCOUNT_BANNED = 4, ACCOUNT_MUTED = 16, ACCOUNT_BOT = 32 };

struct account {
    int64_t id;
    char name[NAME_SIZE]; /* Empty for a guest. */
    int64_t created;
    uint8_t key_hash[KEY_HASH_SIZE]; /* These two are its first key, and only for accounts_create(). */
    bool key_exposed;
    struct key_list keys;
    char password[PASSWORD_HASH_SIZE]; /* Empty for none. */
    int64_t probation;                 /* When the password was added, if that was by an exposed key; else 0. */
    unsigned roles;
    bool is_local;    /* It began as a Unix user's, who had `uid`. */
    bool uid_settled; /* That user has been made one of its keys, or shut out. */
    uint32_t uid;
    size_t preferences_size;
    uint8_t preferences[PREFERENCES_MAX_SIZE];
    struct saved_game saves[2 + MOST_CONTEST_SAVES]; /* The games in progress, in no order. */
};

static inline bool accounts_is_bot(const struct account *account)
{
    return account->roles & ACCOUNT_BOT;
}

/* The game in progress in that mode. Its id is 0 if there is none. */
struct saved_game accounts_save(const struct account *account, int mode);
/* Replaces the one in the same mode. An id of 0 forgets it. Only in memory. */
void accounts_put_save(struct account *account, struct saved_game save);
/* For `played`: higher than any other game's. */
int64_t accounts_next_played(const struct account *account);
/* Leaves out those whose contests have ended by `now`. */
struct saved_game accounts_last_played(const struct account *account, int64_t now);

/* NULL if anyone may have this name; otherwise the rule that it breaks. */
const char *accounts_name_fault(const char *name);
/* The name, or "guest-" and the number. Returns `text`. */
const char *accounts_display_name(int64_t id, const char *name, char text[static NAME_SIZE]);

int64_t accounts_last_id(struct database *database);
/* Its name is left out if someone else has taken it. */
void accounts_create(struct database *database, const struct account *account, int64_t created);

bool accounts_find_by_id(struct database *database, int64_t id, struct account *account);
/* Only one whose uid is not settled. */
bool accounts_find_by_bare_uid(struct database *database, uint32_t uid, struct account *account);

bool accounts_next_with_role(struct database *database, enum account_role role, int64_t after, struct account *account);

/* A guest is found by the name that they are shown under. */
bool accounts_find_by_name(struct database *database, const char *name, struct account *account);

/* False if someone else has that name, in any letter case. */
bool accounts_set_name(struct database *database, int64_t id, const char *name);
void accounts_set_password(struct database *database, int64_t id, const char *hash, int64_t probation);
void accounts_set_roles(struct database *database, int64_t id, unsigned roles);
/* Reads nothing but the player's own row. Returns their id, or 0 if there is no such player. */
int64_t accounts_ban(struct database *database, const char *name);
void accounts_set_preferences(struct database *database, int64_t id, const uint8_t *bytes, size_t size);

#endif
