/* The players who are here. All of a player's connections and games share one, which is never older than the disk. */
#ifndef SERVER_PLAYERS_PLAYER_H
#define SERVER_PLAYERS_PLAYER_H

#include "scores/bot_mark.h"
#include "server/base/rate.h"
#include "server/players/preferences.h"
#include <sys/queue.h>
#include <sys/types.h>

struct address;
struct peer;
struct players;
struct runtime;
struct storage;

struct player {
    struct account account; /* Its id is 0 for a visitor, of whom nothing is stored. */
    struct preferences preferences;
    struct address *came_from; /* Of a visitor: who is charged if they are stored. */
    bool deleted;

    /* Kept here for games/ and session/. This layer never follows them. */
    LIST_HEAD(, live_game) games;
    int64_t warned_at_check;
    int64_t unseen_ending; /* The game that has just ended, until they leave its closing page or play again; or 0. */
    struct rate lines_said, lines_heard;
    LIST_HEAD(, session) sessions;

    struct players *registry;
    int holders;
    int64_t released_at;
    bool saving_preferences, preferences_changed; /* The second is since that write began. */
    TAILQ_ENTRY(player) among_idle;
    LIST_ENTRY(player) among_local;
    struct first_key {
        uint8_t hash[KEY_HASH_SIZE]; /* First, since the tree compares it. */
        struct player *player;       /* NULL if it is not in use. */
    } first_keys[2];                 /* Of one who came as a visitor: they find the player until the disk can. */
};

struct players *players_new(struct runtime *runtime, const struct storage *storage);
void players_free(struct players *players);
void players_tick(struct players *players);
bool players_are_held(const struct players *players);

/* NULL if that player is not in memory. */
struct player *players_find(struct players *players, int64_t id);

/*
 * Each returns a player that the caller must release. A visitor's account may hold an identity as its one key, and
 * `key` is the play key that they are about to be shown. It works from now on, after a restart too.
 */
struct player *player_new_visitor(struct players *players, const struct account *account, const struct stored_key *key,
                                  const struct peer *peer);
/* One who is stored at once, with that key. */
struct player *player_new_guest(struct players *players, const struct stored_key *key);
/* One who came as a visitor and is still in memory, or NULL. */
struct player *player_by_first_key(struct players *players, const uint8_t hash[static KEY_HASH_SIZE]);
/* For a key that is no stored player's: the visitor who was shown it, or NULL. */
struct player *player_by_issued_key(struct players *players, const uint8_t hash[static KEY_HASH_SIZE]);
struct player *player_from_account(struct players *players, const struct account *account);
struct player *player_hold(struct player *player);
void player_release(struct player *player);

static inline bool player_is_stored(const struct player *player)
{
    return player->account.id != 0;
}

/* Makes a visitor a guest. */
void player_store(struct player *player);
/* This play key, if it is anyone's, has just crossed an unencrypted link. */
void players_expose_key(struct players *players, const uint8_t hash[static KEY_HASH_SIZE]);
/* The same for a key of this player's. It holds at once, and is never dropped, however long the disk fails. */
void player_expose_key(struct player *player, const uint8_t hash[static KEY_HASH_SIZE]);
void player_note_key_used(struct player *player, const uint8_t hash[static KEY_HASH_SIZE]);

/* With the account as the writer read it, after a change to its keys or password. */
void player_update_credentials(struct player *player, const struct account *account);
/* Once the account is deleted. */
void player_forget(struct player *player);

/* Once the name is stored as theirs. A local visitor who was being shown under it loses it. */
void player_take_name(struct player *player, const char *name);

/* A visitor's are stored when the visitor is. A write that fails is published, and tried until it succeeds. */
void player_save_preferences(struct player *player);

/* Both last until the end of the enclosing block. */
#define PLAYER_NAME(player) accounts_display_name((player)->account.id, (player)->account.name, (char[NAME_SIZE]){0})
#define MARKED_PLAYER_NAME(player) MARKED_NAME(PLAYER_NAME(player), accounts_is_bot(&(player)->account))

#endif
