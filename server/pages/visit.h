/* What the pages keep about one session, from one page to the next. It is freed with the session. */
#ifndef SERVER_PAGES_VISIT_H
#define SERVER_PAGES_VISIT_H

#include "server/games/followers.h"
#include "server/games/live_game.h"
#include "server/games/waiting_line.h"
#include "server/pages/account/login.h"
#include "server/pages/boards_page.h"
#include "server/pages/lobby.h"
#include "server/pages/question.h"
#include "server/players/authority.h"
#include "server/players/identity.h"
#include "server/players/play_key.h"

struct visit {
    struct lobby *lobby;
    struct session *session;

    char play_key[PLAY_KEY_SIZE]; /* Empty unless it was issued on this connection. */
    struct proof proof;
    struct identity identity;
    bool in_browser;
    bool has_no_lobby; /* It is a page of the site that only watches, and has links of its own. */
    bool is_bot;       /* Its hello said that a program is playing. */

    /* Between the steps of a login or a change. */
    login_callback *after_login;
    destination *after_password;
    struct stored_key chosen_key;
    const char *farewell; /* Not NULL while it is leaving its player. */

    struct controller controller;
    bool told_how_to_reply;
    struct follower follower;
    destination *after_watching;
    struct waiter waiter;
    struct {
        int mode;
        uint32_t dungeon;
        bool is_secret;
    } wanted;                             /* The game that it has asked to play. */
    int contest;                          /* The one whose page it last chose. */
    bool contest_changed;                 /* Since that page was read. */
    struct board_position board_position; /* To come back to, after a replay. */
    struct last_game {
        int64_t id;
        uint32_t turns;
        bool judged;
    } last_game;           /* From its end until the player has seen its rank. */
    int64_t unseen_ending; /* The last game of an earlier connection, if its client asks to see that again. */
};

/* Starts a session that has a visit. The arguments are those of session_new(). */
struct session *visit_begin(struct lobby *lobby, const struct client *client, struct connection *open,
                            const struct link *link, size_t size);

/* By its hello, or because its player is declared one. */
bool visit_is_bot(const struct session *session);

/* Of a play key that is issued to this client. */
enum key_origin visit_origin(const struct session *session);
/* The client's SSH key or Unix user, if that is a key of its player's. */
const struct stored_key *visit_identity_key(const struct session *session);

/* From now on, the session is logged in by this key. The second also shows it, and gives it to the client. */
void visit_use_key(struct session *session, const uint8_t hash[static KEY_HASH_SIZE]);
void visit_take_play_key(struct session *session, const char *play_key);
/* The password that has this stored hash has just been given. */
void visit_note_password(struct session *session, const char *hash);

/* Ends each of the player's sessions whose key or password has gone, as session_end_saved() does. */
void visits_end_revoked(struct player *player, const char *text);

static inline struct lobby *lobby_of(const struct session *session)
{
    return session->visit->lobby;
}

#endif
