#include "server/session/output.h"

#include "server/core/storage.h"
#include "server/lines/dialogue.h"
#include "server/players/player.h"
#include "server/server.h"
#include "server/session/session.h"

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
    if (lines)
        dialogue_set_plain(session->dialogue, session->page->plain, !session->lines_only);
}

static void tell(struct session *session, const struct view *view, const char *notice)
{
    struct transcript said;

    transcript_clear(&said);
    dialogue_tell(session->dialogue, view, session->unshown_events, notice, &said);
    session->link->print(session, said.text);
}

static void paint(struct session *session, const struct view *view, const char *notice)
{
    struct picture picture = {NULL, session->unshown_rows, session->afresh, session->unshown_events, view};
    struct screen scratch;

    picture.screen = stage_compose(&session->stage, view, notice, &scratch, &picture.rows);
    session->link->paint(session, &picture);
}

static void show(struct session *session)
{
    const char *notice = session->seat.play && storage_is_failing(session->server->storage) ? paused : session->notice;
    const struct view *view;
    struct view scratch;

    if (!session->page || session->ended || session->errand)
        return;
    choose_mode(session);
    if ((!session->dialogue && !connection_is_clear(&session->connection)) || !(view = output_view(session, &scratch)))
        return;
    if (session->dialogue)
        tell(session, view, notice);
    else
        paint(session, view, notice);
    session->unshown = session->afresh = false;
    session->unshown_rows = session->unshown_events = 0;
}

void output_frame(struct session *session, const struct view *view)
{
    session->unshown = true;
    session->unshown_rows |= view->screen.changed_rows;
    session->unshown_events |= view->events;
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
    session->stage.picker.always = session->player && session->player->preferences.five_buttons;
    session_refresh_soon(session);
}
