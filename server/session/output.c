#include "server/session/output.h"

#include "server/lines/line_mode.h"
#include "server/players/player.h"
#include "server/session/session.h"
#include <stdio.h>
#include <string.h>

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
    bool lines = session->link->print && (session->output.lines_only || session->page->plain);

    if (lines && !session->output.line_mode) {
        session->output.line_mode = line_mode_new();
    } else if (!lines && session->output.line_mode) {
        line_mode_free(session->output.line_mode);
        session->output.line_mode = NULL;
        session->output.repaint = true;
    }
    if (lines) {
        line_mode_set_at_once(session->output.line_mode, !session->output.lines_only);
        line_mode_set_spectating(session->output.line_mode, session->page->spectates);
    }
}

static void tell(struct session *session, const struct view *view, const char *notice)
{
    struct transcript said;

    transcript_clear(&said);
    line_mode_tell(session->output.line_mode, view, session->output.unshown_events, notice, &said);
    session->link->print(session, said.text);
}

/* In the top right corner, whenever no message needs it. */
static void draw_watcher_count(const struct session *session, struct picture *picture, struct screen *scratch)
{
    int watchers = session_page_status(session).watchers, left;
    char row[SCREEN_COLUMNS + 1], badge[32];
    struct point cursor = picture->screen->cursor;

    if (watchers == 0)
        return;
    left = MIN(session->output.compositor.extent.x, SCREEN_TEXT_WIDTH) -
           snprintf(badge, sizeof badge, "[%d watching]", watchers);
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
    struct picture picture = {NULL, session->output.unshown_rows, session->output.repaint,
                              session->output.unshown_events, view};
    struct button_menu *button_menu = &session->output.compositor.button_menu;
    struct screen scratch;

    button_menu->always = session->player->preferences.five_buttons && !session->page->spectates;
    button_menu->in_use &= !session->page->spectates;
    picture.screen = compositor_compose(&session->output.compositor, view, notice, &scratch, &picture.rows);
    draw_watcher_count(session, &picture, &scratch);
    session->link->paint(session, &picture);
}

static void show(struct session *session)
{
    struct session_output *output = &session->output;
    const char *warning = session_page_status(session).warning, *notice = warning ? warning : output->notice;
    const struct view *view;
    struct view scratch;
    bool may_skip;

    if (!session->page || session->ended || session->jobs > 0 || session->input.flush_pending)
        return;
    choose_mode(session);
    may_skip = !output->line_mode || session->page->spectates;
    if (may_skip && !connection_is_clear(&session->connection))
        return;
    view = output_view(session, &scratch);
    if (!view)
        return;
    if (output->line_mode)
        tell(session, view, notice);
    else
        paint(session, view, notice);
    output->unshown = output->repaint = false;
    output->unshown_rows = output->unshown_events = 0;
}

void output_frame(struct session *session, const struct view *view, uint32_t rows, unsigned events)
{
    session->output.unshown = true;
    session->output.unshown_rows |= rows;
    session->output.unshown_events |= events;
    if (!session->page || !session->page->spectates)
        compositor_view_changed(&session->output.compositor, view);
    show(session);
}

/* A key gets one frame in answer, so nothing is sent just ahead of that frame. */
void output_catch_up(struct session *session)
{
    if (session->output.unshown && !session_page_status(session).answering)
        show(session);
}

void output_repaint(struct session *session)
{
    session->output.repaint = true;
    session_refresh_soon(session);
}
