#include "server/session/session.h"

#include "server/base/clock.h"
#include "server/base/memory.h"
#include "server/lines/line_mode.h"
#include "server/net/address.h"
#include "server/players/player.h"
#include "server/session/navigator.h"
#include <event2/event.h>
#include <sodium.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { LOGIN_TIMEOUT_MS = 10 * 1000, REFRESHED_AT_ONCE = 4 };

static struct session *session_of(struct connection *connection)
{
    return CONTAINER_OF(connection, struct session, connection);
}

static void leave_page(struct session *session)
{
    if (session->page && session->page->leave)
        session->page->leave(session);
    if (session->page_data)
        sodium_memzero(session->page_data, session->page_data_size);
    free(session->page_data);
    session->page = NULL;
    session->page_data = NULL;
}

static void release_player(struct session *session)
{
    struct player *player = session->player;

    if (!player)
        return;
    /* If the first turn is still being played, it will store a guest after this address has gone. Charge for it now. */
    if (!player_is_stored(player) && !LIST_EMPTY(&player->games))
        address_spend(session->client.address, ALLOW_GUEST, 1);
    LIST_REMOVE(session, in_player);
    player->came_from = LIST_EMPTY(&player->sessions) ? NULL : LIST_FIRST(&player->sessions)->client.address;
    player_release(player);
}

static void leave_queue(struct session *session)
{
    if (session->is_queued)
        TAILQ_REMOVE(&session->sessions->queue, session, in_queue);
    session->is_queued = false;
}

static void destroy(struct session *session)
{
    leave_page(session);
    release_player(session);
    session->events->freed(session);
    if (session->link->release)
        session->link->release(session);
    line_mode_free(session->output.line_mode);
    output_drop_talk(session);
    free(session->navigator);
    address_disconnect(session->client.address);
    event_free(session->wake);
    leave_queue(session);
    LIST_REMOVE(session, among_all);
    session->sessions->count--;
    sodium_memzero(session, session->size);
    free(session);
}

static void on_wake(evutil_socket_t unused, short what, void *argument)
{
    struct session *session = argument;

    (void)unused, (void)what;
    if (!session->ended) {
        input_finish_flush(session);
        output_catch_up(session);
        input_pump(session);
    } else if (session->connection.state == CONNECTION_CLOSED && session->jobs == 0) {
        destroy(session);
    }
}

static void on_opened(struct connection *connection)
{
    struct session *session = session_of(connection);

    if (session->link->opened)
        session->link->opened(session);
}

static void on_readable(struct connection *connection)
{
    input_read(session_of(connection));
}

static void on_drained(struct connection *connection)
{
    on_wake(-1, 0, session_of(connection));
}

static void on_closed(struct connection *connection)
{
    session_end(session_of(connection), GOODBYE_DROPPED, "");
    session_refresh_soon(session_of(connection));
}

static void serve_queue(evutil_socket_t unused, short what, void *argument)
{
    struct sessions *sessions = argument;

    (void)unused, (void)what;
    for (int i = 0; i < REFRESHED_AT_ONCE && !TAILQ_EMPTY(&sessions->queue); i++) {
        struct session *session = TAILQ_FIRST(&sessions->queue);

        leave_queue(session);
        event_active(session->wake, EV_TIMEOUT, 0);
    }
    if (!TAILQ_EMPTY(&sessions->queue))
        clock_set_timer(sessions->queue_timer, 0);
}

void sessions_init(struct sessions *sessions, struct runtime *runtime)
{
    sessions->runtime = runtime;
    TAILQ_INIT(&sessions->queue);
    sessions->queue_timer = require(evtimer_new(runtime->loop, serve_queue, sessions));
}

void sessions_clear(struct sessions *sessions)
{
    if (sessions->queue_timer)
        event_free(sessions->queue_timer);
}

struct session *session_new(struct sessions *sessions, const struct client *client, struct connection *open,
                            const struct link *link, size_t size)
{
    static const struct connection_events events = {on_opened, on_readable, on_drained, on_closed};
    struct session *session = allocate(size);

    session->sessions = sessions;
    session->link = link;
    session->size = size;
    session->client = *client;
    session->wake = require(evtimer_new(sessions->runtime->loop, on_wake, session));
    session->input.active_at = clock_ms();
    session->output.compositor.extent = (struct point){SCREEN_ROWS, SCREEN_COLUMNS};
    session->output.repaint = true;
    LIST_INSERT_HEAD(&sessions->all, session, among_all);
    sessions->count++;
    if (open)
        connection_move(&session->connection, open, &events);
    else
        connection_open(&session->connection, sessions->runtime->loop, client, &events);
    return session;
}

void session_end(struct session *session, enum goodbye reason, const char *text)
{
    if (session->ended)
        return;
    session->ended = true;
    session->events->ended(session, reason);
    leave_page(session);
    if (reason != GOODBYE_DROPPED)
        session->link->goodbye(session, reason, text);
    connection_close(&session->connection);
}

void session_end_saved(struct session *session, enum goodbye reason, const char *text)
{
    bool is_saved = session_is_playing(session) && !session->player->deleted;
    char whole[NOTICE_SIZE];

    snprintf(whole, sizeof whole, "%s%s", text, is_saved ? " Your game is saved." : "");
    session_end(session, reason, whole);
}

static void tick(struct session *session)
{
    int64_t now = clock_ms(), quiet_ms = now - MAX(session->input.active_at, session->output.moved_at),
            idle_ms = (int64_t)session->sessions->runtime->settings.idle_seconds * 1000;

    input_tick(session);
    output_tick(session);
    if (session->output.unshown && session->page && session->page->live)
        session_refresh_in_turn(session);
    if (!session->player && quiet_ms > LOGIN_TIMEOUT_MS)
        session_end(session, GOODBYE_REFUSED, "Your client took too long to introduce itself.");
    else if (idle_ms > 0 && quiet_ms >= idle_ms)
        session_end_saved(session, GOODBYE_IDLE,
                          session_is_spectating(session) ? "Nothing has happened for a long time."
                                                         : "You have been idle for a long time.");
}

void sessions_tick(struct sessions *sessions)
{
    struct session *session;

    LIST_FOREACH (session, &sessions->all, among_all)
        tick(session);
}

void session_refresh_soon(struct session *session)
{
    session->output.unshown = true;
    event_active(session->wake, EV_TIMEOUT, 0);
}

void session_refresh_in_turn(struct session *session)
{
    struct sessions *sessions = session->sessions;

    session->output.unshown = true;
    if (session->is_queued)
        return;
    if (TAILQ_EMPTY(&sessions->queue))
        clock_set_timer(sessions->queue_timer, 0);
    session->is_queued = true;
    TAILQ_INSERT_TAIL(&sessions->queue, session, in_queue);
}

void session_set_player(struct session *session, struct player *player)
{
    release_player(session);
    session->player = player;

    LIST_INSERT_HEAD(&player->sessions, session, in_player);
    output_repaint(session);
}

void session_end_others(struct session *session, const char *text)
{
    struct session *other;

    LIST_FOREACH (other, &session->player->sessions, in_player)
        if (other != session)
            session_end_saved(other, GOODBYE_KICKED, text);
}

void *session_go(struct session *session, const struct page *page, size_t data_size)
{
    leave_page(session);
    navigator_stop(session);
    session->page = page;
    session->page_data = data_size > 0 ? allocate(data_size) : NULL;
    session->page_data_size = data_size;
    session->output.compositor.page = session->output.compositor.button_menu.selected = 0;
    session->output.unshown_rows = SCREEN_ALL_ROWS;
    session_refresh_soon(session);
    return session->page_data;
}

struct page_status session_page_status(const struct session *session)
{
    return session->page && session->page->status ? session->page->status(session) : (struct page_status){0};
}

bool session_is_playing(const struct session *session)
{
    return session->events->is_playing(session);
}

bool session_is_spectating(const struct session *session)
{
    return session->page && session->page->spectates;
}

bool session_shows_others_game(const struct session *session)
{
    return session_is_spectating(session) && session->page->live;
}

void session_set_extent(struct session *session, struct point extent)
{
    session->output.compositor.extent = extent;
    output_repaint(session);
}

void session_set_screen(struct session *session, bool has_screen)
{
    session->output.lines_only = !has_screen;
    output_repaint(session);
}

bool session_has_screen(const struct session *session)
{
    return !session->output.lines_only;
}

bool session_is_in_line_mode(const struct session *session)
{
    return session->output.line_mode != NULL;
}

bool session_lists_choices(const struct session *session)
{
    return output_has_buttons(session) || session_is_in_line_mode(session) || session->output.is_arranged;
}

void session_note_change(struct session *session, uint32_t rows, unsigned events)
{
    session->output.unshown = true;
    session->output.unshown_rows |= rows;
    session->output.unshown_events |= events;
}

void session_notice(struct session *session, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(session->output.notice, sizeof session->output.notice, format, arguments);
    va_end(arguments);
    session->output.noticed_at = clock_ms();
    session->output.notice_fades = session->output.notice_is_hint = false;
    session->output.compositor.notice_shown = 0;
    session_refresh_in_turn(session);
}

void session_end_flash(struct session *session)
{
    if (session->output.notice_fades)
        session_clear_notice(session);
}

const char *session_current_notice(const struct session *session)
{
    return session->output.notice;
}

void session_clear_notice(struct session *session)
{
    session_notice(session, "%s", "");
}
