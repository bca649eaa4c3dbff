#include "server/pages/visit.h"

#include "server/base/memory.h"
#include "server/players/player.h"
#include <sodium.h>
#include <stdlib.h>

static void on_ended(struct session *session, enum goodbye reason)
{
    struct visit *visit = session->visit;

    live_game_leave(&visit->controller, reason == GOODBYE_DROPPED || reason == GOODBYE_RESTARTING);
    waiting_line_leave(visit->lobby->line, &visit->waiter);
}

static void on_freed(struct session *session)
{
    sodium_memzero(session->visit, sizeof *session->visit);
    free(session->visit);
}

struct session *visit_begin(struct lobby *lobby, const struct client *client, struct connection *open,
                            const struct link *link, size_t size)
{
    static const struct session_events events = {on_ended, on_freed};
    struct session *session = session_new(lobby->sessions, client, open, link, size);

    session->events = &events;
    session->visit = allocate(sizeof *session->visit);
    session->visit->lobby = lobby;
    session->visit->session = session;
    return session;
}

bool visit_is_trusted(const struct session *session)
{
    return session->client.private && (session->visit->proven || !session->player->account.key_exposed);
}
