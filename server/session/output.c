#include "server/session/output.h"

#include "server/database/db_writer.h"
#include "server/games/watchers.h"
#include "server/lines/line_mode.h"
#include "server/players/player.h"
#include "server/server.h"
#include "server/session/session.h"
#include <stdio.h>
#include <string.h>

static const char paused[] =
    "Paused: the server cannot write to its disk. Nothing is lost; play will go on when it can.";

const struct view *output_view(struct session *session, struct view *scratch)
{
    if (session->page->live)
        return session->page->live(session);
    view_clear(scratch);
    scratch->layout = LAYOUT_MENU;
    scratch->wait = WAIT_ANSWER;
    scratch->prompt = PROMPT_CHOICE;
    session->page->draw(session, scratch);
    return scratch;
}

static void choose_mode(struct session *session)
{
    bool lines = session->link->print && (session->lines_only || session->page->plain);

    if (lines && !session->line_mode) {
        session->line_mode = line_mode_new();
    } else if (!lines && session->line_mode) {
        line_mode_free(session->line_mode);
        session->line_mode = NULL;
        session->repaint = true;
    }
    if (lines) {
        line_mode_set_at_once(session->line_mode, !session->lines_only);
        line_mode_set_spectating(session->line_mode, session->page->spectates);
    }
}

static void tell(struct session *session, const struct view *view, const char *notice)
{
    struct transcript said;

    transcript_clear(&said);
    line_mode_tell(session->line_mode, view, session->unshown_events, notice, &said);
    session->link->print(session, said.text);
}

/* In the top right corner, whenever no message needs it. */
static void count_watchers(const struct session *session, struct picture *picture, struct screen *scratch)
{
    int watchers =
            session->controller.live_game && session->page->live ? watchers_count(session->controller.live_game) : 0,
        left;
    char row[SCREEN_COLUMNS + 1], badge[32];
    struct point cursor = picture->screen->cursor;

    if (watchers == 0)
        return;
    left =
        MIN(session->compositor.extent.x, SCREEN_TEXT_WIDTH) - snprintf(badge, sizeof badge, "[%d watching]", watchers);
    screen_row_text(picture->screen, 0, row);
    if ((int)strlen(row) >= left)
        return;
    if (picture->screen != scratch)
        *scratch = *picture->screen;
    screen_print(scratch, 0, left, ROLE_HEADING, badge);
    scratch->cursor = cursor;
    picture->screen = scratch;
}

static void paint(struct session *session, const struct view *view, const char *notice)
{
    struct picture picture = {NULL, session->unshown_rows, session->repaint, session->unshown_events, view};
    struct button_menu *button_menu = &session->compositor.button_menu;
    struct screen scratch;

    button_menu->always = session->player->preferences.five_buttons && !session->page->spectates;
    button_menu->in_use &= !session->page->spectates;
    picture.screen = compositor_compose(&session->compositor, view, notice, &scratch, &picture.rows);
    count_watchers(session, &picture, &scratch);
    session->link->paint(session, &picture);
}

static void show(struct session *session)
{
    const char *notice =
        session->controller.live_game && db_writer_is_failing(session->server->db_writer) ? paused : session->notice;
    const struct view *view;
    struct view scratch;
    bool may_skip;

    if (!session->page || session->ended || session->session_job)
        return;
    choose_mode(session);
    may_skip = !session->line_mode || session->page->spectates;
    if ((may_skip && !connection_is_clear(&session->connection)) || !(view = output_view(session, &scratch)))
        return;
    if (session->line_mode)
        tell(session, view, notice);
    else
        paint(session, view, notice);
    session->unshown = session->repaint = false;
    session->unshown_rows = session->unshown_events = 0;
}

void output_frame(struct session *session, const struct view *view, uint32_t rows, unsigned events)
{
    session->unshown = true;
    session->unshown_rows |= rows;
    session->unshown_events |= events;
    if (!session->page || !session->page->spectates)
        compositor_view_changed(&session->compositor, view);
    show(session);
}

void output_catch_up(struct session *session)
{
    const struct live_game *live_game = session->controller.live_game;

    /* A game that has been sent a key is about to answer, and that answer is the one frame for that key. */
    if (session->unshown && !(live_game && live_game->state == LIVE_GAME_THINKING))
        show(session);
}

void output_repaint(struct session *session)
{
    session->repaint = true;
    session_refresh_soon(session);
}
