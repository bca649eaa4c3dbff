#include "server/pages/watch_page.h"

#include "protocol/key.h"
#include "server/games/games.h"
#include "server/games/watchers.h"
#include "server/pages/menu.h"
#include "server/pages/visit.h"
#include "server/players/player.h"

struct watching {
    struct watcher watcher;
    struct session *session;
    destination *back;
};

static const struct view *live(struct session *session)
{
    return &((const struct watching *)session->page_data)->watcher.game->view;
}

static void take_key(struct session *session, int key)
{
    if (menu_is_back(key) || key == KEY_BUTTON)
        ((const struct watching *)session->page_data)->back(session);
    else if (key == KEY_MINIMAP)
        session->output.compositor.minimap ^= true;
}

static void leave(struct session *session)
{
    watchers_leave(&((struct watching *)session->page_data)->watcher);
}

static void on_frame(struct watcher *watcher, uint32_t rows, unsigned events)
{
    output_frame(CONTAINER_OF(watcher, struct watching, watcher)->session, &watcher->game->view, rows, events);
}

static void on_dismissed(struct watcher *watcher, const char *text)
{
    struct watching watching = *CONTAINER_OF(watcher, struct watching, watcher);

    session_notice(watching.session, "%s", text);
    session_go(watching.session, NULL, 0);
    watching.back(watching.session);
}

void watch_page_start(struct session *session, int64_t serial, destination *back)
{
    static const struct page page = {.live = live, .key = take_key, .leave = leave, .spectates = true};
    struct live_game *game = games_find(lobby_of(session)->games, serial);
    struct watching *watching;

    if (!game || !watchers_allowed(game)) {
        session_notice(session, "That game is not there to be watched.");
        back(session);
        return;
    }
    watching = session_go(session, &page, sizeof *watching);
    *watching = (struct watching){{.frame = on_frame, .dismissed = on_dismissed}, session, back};
    watchers_join(game, &watching->watcher);
    if (session->link->print)
        session_flash(session, "Watching %s. q leaves.", PLAYER_NAME(game->recorder.player));
}
