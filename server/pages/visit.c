#include "server/pages/visit.h"

#include "protocol/text.h"
#include "server/base/memory.h"
#include "server/players/player.h"
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static void on_ended(struct session *session, enum goodbye reason)
{
    struct visit *visit = session->visit;

    live_game_leave(&visit->controller, reason == GOODBYE_DROPPED || reason == GOODBYE_RESTARTING);
    follower_stop(&visit->follower);
    waiting_line_leave(visit->lobby->line, &visit->waiter);
}

static void on_freed(struct session *session)
{
    sodium_memzero(session->visit, sizeof *session->visit);
    free(session->visit);
}

static bool is_playing(const struct session *session)
{
    return session->visit->controller.game != NULL;
}

struct session *visit_begin(struct lobby *lobby, const struct client *client, struct connection *open,
                            const struct link *link, size_t size)
{
    static const struct session_events events = {on_ended, on_freed, is_playing};
    struct session *session = session_new(lobby->sessions, client, open, link, size);

    session->events = &events;
    session->visit = allocate(sizeof *session->visit);
    session->visit->lobby = lobby;
    session->visit->session = session;
    return session;
}

bool visit_is_bot(const struct session *session)
{
    return session->visit->is_bot || accounts_is_bot(&session->player->account);
}

enum key_origin visit_origin(const struct session *session)
{
    if (session->visit->is_bot)
        return ORIGIN_BOT;
    if (session->visit->in_browser)
        return ORIGIN_BROWSER;
    return session->link->terminal || key_is_identity(&session->visit->identity.key) ? ORIGIN_TERMINAL : ORIGIN_CLIENT;
}

const struct stored_key *visit_identity_key(const struct session *session)
{
    const struct stored_key *identity = &session->visit->identity.key;

    return key_is_identity(identity) ? keys_find(&session->player->account.keys, identity->hash) : NULL;
}

void visit_use_key(struct session *session, const uint8_t hash[static KEY_HASH_SIZE])
{
    session->visit->proof.has_key = true;
    memcpy(session->visit->proof.key, hash, KEY_HASH_SIZE);
}

void visit_take_play_key(struct session *session, const char *play_key)
{
    struct visit *visit = session->visit;

    visit->proof.has_key = play_key_hash(play_key, visit->proof.key);
    text_copy(visit->play_key, sizeof visit->play_key, play_key);
    if (session->link->give_key)
        session->link->give_key(session, play_key);
}

void visit_note_password(struct session *session, const char *hash)
{
    text_copy(session->visit->proof.password, PASSWORD_HASH_SIZE, hash);
    session->visit->proof.password_given = time(NULL);
}

void visits_end_revoked(struct player *player, const char *text)
{
    struct session *session;

    LIST_FOREACH (session, &player->sessions, in_player)
        if (!session->visit->farewell &&
            authority_judge(&player->account, &session->visit->proof, ACT_PLAY, 0) != ALLOWED)
            session_end_saved(session, GOODBYE_KICKED, text);
}
