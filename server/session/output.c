#include "server/session/output.h"

#include "server/core/storage.h"
#include "server/games/audience.h"
#include "server/lines/dialogue.h"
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

    if (lines && !session->dialogue) {
        session->dialogue = dialogue_new();
    } else if (!lines && session->dialogue) {
        dialogue_free(session->dialogue);
        session->dialogue = NULL;
        session->afresh = true;
    }
    if (lines) {
        dialogue_set_at_once(session->dialogue, !session->lines_only);
        dialogue_set_spectating(session->dialogue, session->page->spectates);
    }
}

static void tell(struct session *session, const struct view *view, const char *notice)
{
    struct transcript said;

    transcript_clear(&said);
    dialogue_tell(session->dialogue, view, session->unshown_events, notice, &said);
    session->link->print(session, said.text);
}

/* In the top right corner, whenever no message needs it. */
static void count_watchers(const struct session *session, struct picture *picture, struct screen *scratch)
{
    int watchers = session->seat.play && session->page->live ? audience_size(session->seat.play) : 0, left;
    char row[SCREEN_COLUMNS + 1], badge[32];
    struct point cursor = picture->screen->cursor;

    if (watchers == 0)
        return;
    left = MIN(session->stage.extent.x, SCREEN_TEXT_WIDTH) - snprintf(badge, sizeof badge, "[%d watching]", watchers);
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
    struct picture picture = {NULL, session->unshown_rows, session->afresh, session->unshown_events, view};
    struct picker *picker = &session->stage.picker;
    struct screen scratch;

    picker->always = session->player->preferences.five_buttons && !session->page->spectates;
    picker->in_use &= !session->page->spectates;
    picture.screen = stage_compose(&session->stage, view, notice, &scratch, &picture.rows);
    count_watchers(session, &picture, &scratch);
    session->link->paint(session, &picture);
}

static void show(struct session *session)
{
    const char *notice = session->seat.play && storage_is_failing(session->server->storage) ? paused : session->notice;
    const struct view *view;
    struct view scratch;
    bool may_skip;

    if (!session->page || session->ended || session->errand)
        return;
    choose_mode(session);
    may_skip = !session->dialogue || session->page->spectates;
    if ((may_skip && !connection_is_clear(&session->connection)) || !(view = output_view(session, &scratch)))
        return;
    if (session->dialogue)
        tell(session, view, notice);
    else
        paint(session, view, notice);
    session->unshown = session->afresh = false;
    session->unshown_rows = session->unshown_events = 0;
}

void output_frame(struct session *session, const struct view *view, uint32_t rows, unsigned events)
{
    session->unshown = true;
    session->unshown_rows |= rows;
    session->unshown_events |= events;
    if (!session->page || !session->page->spectates)
        stage_turn(&session->stage, view);
    show(session);
}

void output_catch_up(struct session *session)
{
    const struct play *play = session->seat.play;

    /* A game that has been sent a key is about to answer, and that answer is the one frame for that key. */
    if (session->unshown && !(play && play->state == PLAY_THINKING))
        show(session);
}

void output_start_afresh(struct session *session)
{
    session->afresh = true;
    session_refresh_soon(session);
}
