/* What the pages keep about one session, from one page to the next. It is freed with the session. */
#ifndef SERVER_PAGES_VISIT_H
#define SERVER_PAGES_VISIT_H

#include "server/games/live_game.h"
#include "server/games/waiting_line.h"
#include "server/pages/lobby.h"
#include "server/players/play_key.h"

struct visit {
    struct lobby *lobby;
    struct session *session;

    char play_key[PLAY_KEY_SIZE]; /* Empty unless it was issued on this connection. */
    bool proven;                  /* The login took more than a play key that someone else could have read. */

    struct controller controller;
    struct waiter waiter;
    struct {
        bool numbered;
        uint32_t dungeon;
    } wanted; /* The game that it has asked to play. */
    struct last_game {
        int64_t id;
        uint32_t turns;
        bool judged;
    } last_game; /* From its end until the player has seen its rank. */
};

/* Starts a session that has a visit. The arguments are those of session_new(). */
struct session *visit_begin(struct lobby *lobby, const struct client *client, struct connection *open,
                            const struct link *link, size_t size);

/* Whether the session may change its player's account. */
bool visit_is_trusted(const struct session *session);

static inline struct lobby *lobby_of(const struct session *session)
{
    return session->visit->lobby;
}

#endif
