#include "server/session/watching.h"

#include "protocol/key.h"
#include "server/games/audience.h"
#include "server/lobby/menu.h"
#include "server/players/player.h"
#include "server/session/output.h"
#include "server/session/session.h"

struct watching {
    struct onlooker onlooker;
    struct session *session;
    destination *back;
};

static const struct view *live(struct session *session)
{
    return &((const struct watching *)session->page_data)->onlooker.play->view;
}

static void take_key(struct session *session, int key)
{
    if (menu_is_back(key) || key == KEY_BUTTON)
        ((const struct watching *)session->page_data)->back(session);
    else if (key == KEY_MINIMAP)
        session->stage.minimap ^= true;
}

static void leave(struct session *session)
{
    audience_leave(&((struct watching *)session->page_data)->onlooker);
}

static void on_frame(struct onlooker *onlooker, uint32_t rows, unsigned events)
{
    output_frame(CONTAINER_OF(onlooker, struct watching, onlooker)->session, &onlooker->play->view, rows, events);
}

static void on_dismissed(struct onlooker *onlooker, const char *text)
{
    struct watching watching = *CONTAINER_OF(onlooker, struct watching, onlooker);

    session_notice(watching.session, "%s", text);
    session_go(watching.session, NULL, 0);
    watching.back(watching.session);
}

void watching_start(struct session *session, int64_t serial, destination *back)
{
    static const struct page page = {.live = live, .key = take_key, .leave = leave, .spectates = true};
    struct play *play = play_find(session->server, serial);
    struct watching *watching;

    if (!play || !audience_may_watch(play)) {
        session_notice(session, "That game is not there to be watched.");
        back(session);
        return;
    }
    watching = session_go(session, &page, sizeof *watching);
    *watching = (struct watching){{.frame = on_frame, .dismissed = on_dismissed}, session, back};
    audience_join(play, &watching->onlooker);
    if (session->link->print)
        session_flash(session, "Watching %s. q leaves.", PLAYER_NAME(play->keeper.player));
}
