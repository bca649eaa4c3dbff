#include "server/session/output.h"

#include "server/base/clock.h"
#include "server/lines/line_mode.h"
#include "server/players/player.h"
#include "server/present/side_panel.h"
#include "server/session/navigator.h"
#include "server/session/session.h"
#include <stdio.h>
#include <string.h>

enum { READING_MS_A_CHARACTER = 25, BADGE_SIZE = 32 };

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

bool output_is_small(const struct session *session)
{
    return compositor_is_small(&session->output.compositor);
}

bool output_has_buttons(const struct session *session)
{
    return button_menu_is_active(&session->output.compositor.button_menu);
}

struct point output_extent(const struct session *session)
{
    if (session->output.line_mode)
        return (struct point){.x = SCREEN_COLUMNS, .y = SCREEN_ROWS};
    return session->output.compositor.extent;
}

void output_show_minimap(struct session *session)
{
    session->output.compositor.minimap = true;
}

void output_toggle_minimap(struct session *session)
{
    session->output.compositor.minimap ^= true;
}

void output_use_buttons(struct session *session, bool in_use)
{
    session->output.compositor.button_menu.in_use = in_use;
}

void output_rewind_list(struct session *session)
{
    session->output.compositor.page = 0;
}

static void choose_mode(struct session *session)
{
    bool lines = session->link->print && (session->output.lines_only || session->page->plain);

    if (lines && !session->output.line_mode) {
        session->output.line_mode = line_mode_new();
        navigator_stop(session);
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
    session->output.compositor.notice_shown = (int)strlen(notice);
    session->link->print(session, said.text);
}

/* In the top right corner, whenever no message needs it. */
static void draw_badge(const char *badge, struct point extent, struct picture *picture, struct screen *scratch)
{
    int left = MIN(extent.x, SCREEN_TEXT_WIDTH) - (int)strlen(badge);
    struct point cursor = picture->screen->cursor;
    char row[SCREEN_COLUMNS + 1];

    screen_row_text(picture->screen, 0, row);
    if ((int)strlen(row) >= left)
        return;
    if (picture->screen != scratch)
        *scratch = *picture->screen;
    screen_print(scratch, 0, left, ROLE_HEADING, badge);
    scratch->cursor = cursor;
    picture->screen = scratch;
}

static void draw_aside(struct session *session, struct screen *menu)
{
    struct entries entries = {0};

    session->page->aside(session, &entries);
    side_panel_draw(&entries, menu);
}

static void paint(struct session *session, const struct view *view, const char *notice, bool is_talk)
{
    struct arrangement places, *arrangement = session->output.is_arranged ? &places : NULL;
    struct picture picture = {.rows = session->output.unshown_rows,
                              .repaint = session->output.repaint,
                              .events = session->output.unshown_events,
                              .view = view,
                              .notice = notice,
                              .arrangement = arrangement};
    struct compositor *compositor = &session->output.compositor;
    struct button_menu *button_menu = &compositor->button_menu;
    int watchers = is_talk ? 0 : session_page_status(session).watchers; /* A line of talk needs the whole row. */
    char badge[BADGE_SIZE];
    struct screen scratch;

    compositor->badge_width = watchers > 0 ? snprintf(badge, sizeof badge, "[%d watching]", watchers) + 1 : 0;
    button_menu->always = session->player->preferences.five_buttons && !session->page->spectates;
    button_menu->in_use &= !session->page->spectates;
    picture.screen = compositor_compose(compositor, view, notice, &scratch, &picture.rows, arrangement);
    if (session->page->aside && !compositor_is_small(compositor))
        draw_aside(session, &scratch);
    if (watchers > 0)
        draw_badge(badge, compositor->extent, &picture, &scratch);
    session->link->paint(session, &picture);
}

static bool has_room_for_talk(const struct session *session, const struct view *view)
{
    const struct session_output *output = &session->output;
    char row[SCREEN_COLUMNS + 1];

    if (!session->page->shows_talk || session_page_status(session).warning)
        return false;
    if (output->notice[0] && !(output->line_mode && output->compositor.notice_shown > 0)) /* Printed already. */
        return false;
    if (session->page->spectates)
        return true;
    if (output->line_mode)
        return view->wait == WAIT_COMMAND && !line_mode_is_busy(output->line_mode);
    screen_row_text(&view->screen, 0, row);
    return view->wait == WAIT_COMMAND && !row[0] && !button_menu_is_open(&output->compositor.button_menu, view);
}

static void show_talk(struct session *session, const struct view *view)
{
    struct session_output *output = &session->output;

    if (output->line_mode) {
        output->notice[0] = '\0';
        tell(session, view, output->talk.lines[0]);
        talk_queue_drop_first(&output->talk);
    } else {
        paint(session, view, output->talk.lines[0], true);
        output->talk.shown = output->compositor.notice_shown;
    }
}

static void show(struct session *session)
{
    struct session_output *output = &session->output;
    const char *warning = session_page_status(session).warning, *notice = warning ? warning : output->notice;
    const struct view *view;
    struct view scratch;
    bool may_skip, talks;

    if (!session->page || session->ended || session->jobs > 0 || session->input.flush_pending)
        return;
    choose_mode(session);
    may_skip = !output->line_mode || session->page->spectates;
    if (may_skip && !connection_is_clear(&session->connection))
        return;
    view = output_view(session, &scratch);
    if (!view)
        return;
    if (output->counts_keys)
        output->answered = input_count_answered(session);
    talks = output->talk.count > 0 && has_room_for_talk(session, view);
    output->talk.shown = 0;
    if (talks)
        show_talk(session, view);
    else if (output->line_mode)
        tell(session, view, notice);
    else
        paint(session, view, notice, false);
    output->unshown = output->repaint = false;
    output->unshown_rows = output->unshown_events = 0;
    if (output->line_mode && (talks || (output->talk.count > 0 && has_room_for_talk(session, view))))
        session_refresh_soon(session); /* Lines are printed one at a time, with no wait between. */
}

void output_talk(struct session *session, const char *line)
{
    talk_queue_add(&session->output.talk, line);
    if (session->page && session->page->spectates)
        session_end_flash(session);
    session_refresh_in_turn(session);
}

void output_drop_talk(struct session *session)
{
    talk_queue_clear(&session->output.talk);
}

void output_note_new_game(struct session *session)
{
    output_drop_talk(session);
    session->output.compositor.button_menu.commands = (struct command_menu){0};
}

void output_follow_own_game(struct session *session, const struct view *view, unsigned events)
{
    struct compositor *compositor = &session->output.compositor;

    if (button_menu_is_active(&compositor->button_menu)) /* It offers walks. */
        navigator_enable(session);
    navigator_note_frame(session, view, events);
    compositor_view_changed(compositor, view);
}

void output_frame(struct session *session, const struct view *view, uint32_t rows, unsigned events)
{
    session->output.unshown = true;
    if (session->output.notice_is_hint && session->output.notice_fades)
        session->output.notice[0] = '\0';
    session->output.unshown_rows |= rows;
    session->output.unshown_events |= events;
    if (session_is_spectating(session)) {
        session->output.moved_at = clock_ms();
    } else {
        output_follow_own_game(session, view, events);
        session->input.is_in_play &= view->wait == WAIT_NOTHING;
    }
    show(session);
}

/* A key gets one frame in answer, so nothing is sent just ahead of that frame. */
void output_catch_up(struct session *session)
{
    if (session->output.unshown && !session_page_status(session).answering)
        show(session);
}

void output_tick(struct session *session)
{
    struct session_output *output = &session->output;
    int length = (int)strlen(output->notice), shown = output->compositor.notice_shown;

    if (talk_queue_tick(&output->talk, session_is_spectating(session) ? clock_ms() : session->input.active_at))
        session_refresh_in_turn(session);
    if (length == 0 || !session->page)
        return;
    if (shown == 0 || session_page_status(session).warning) /* Its time has not begun. */
        output->noticed_at = clock_ms();
    if (clock_ms() - output->noticed_at <= NOTICE_READING_MS + shown * READING_MS_A_CHARACTER)
        return;
    if (shown < length) {
        memmove(output->notice, output->notice + shown, (size_t)(length - shown) + 1);
        output->compositor.notice_shown = 0;
        output->noticed_at = clock_ms();
        session_refresh_in_turn(session);
    } else if (output->notice_fades || session->page->spectates) {
        session_clear_notice(session);
    }
}

void output_key_taken(struct session *session, const struct view *view)
{
    struct session_output *output = &session->output;
    bool is_read = clock_ms() - output->noticed_at > NOTICE_READING_MS &&
                   output->compositor.notice_shown >= (int)strlen(output->notice);

    if (is_read || view->layout == LAYOUT_MENU)
        output->notice[0] = '\0';
    output->notice_fades = true;
}

void output_repaint(struct session *session)
{
    session->output.repaint = true;
    session_refresh_soon(session);
}
