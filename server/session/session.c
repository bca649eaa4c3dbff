#include "server/session/session.h"

#include "server/base/clock.h"
#include "server/base/memory.h"
#include "server/games/lockout.h"
#include "server/lines/line_mode.h"
#include "server/net/address.h"
#include "server/players/player.h"
#include "server/server.h"
#include "server/session/input.h"
#include "server/session/output.h"
#include <event2/event.h>
#include <sodium.h>
#include <stdarg.h>
#include <stdlib.h>

enum { LOGIN_TIMEOUT_MS = 10 * 1000 };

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
    /* A first turn that is still being played will store a guest, and there will be no one left to charge. */
    if (!player_is_stored(player) && (player->live_games[0] || player->live_games[1]))
        address_spend(session->address, ALLOW_GUEST, 1);
    player->came_from = NULL;
    LIST_REMOVE(session, in_player);
    player_release(player);
}

static void destroy(struct session *session)
{
    leave_page(session);
    release_player(session);
    if (session->link->release)
        session->link->release(session);
    line_mode_free(session->line_mode);
    address_disconnect(session->address);
    event_free(session->wake);
    LIST_REMOVE(session, in_server);
    session->server->counters.sessions--;
    sodium_memzero(session, session->size);
    free(session);
}

static void on_wake(evutil_socket_t unused, short what, void *argument)
{
    struct session *session = argument;

    (void)unused, (void)what;
    if (!session->ended) {
        output_catch_up(session);
        input_pump(session);
    } else if (session->connection.state == CONNECTION_CLOSED && !session->session_job) {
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

static const struct connection_events events = {on_opened, on_readable, on_drained, on_closed};

static struct session *create(const struct arrival *arrival, const struct link *link, size_t size)
{
    struct session *session = allocate(size);

    session->link = link;
    session->size = size;
    session->server = arrival->server;
    session->peer = arrival->peer;
    session->address = arrival->address;
    session->private = arrival->private;
    session->wake = require(evtimer_new(arrival->server->base, on_wake, session));
    session->active_at = clock_ms();
    session->compositor.extent = (struct point){SCREEN_ROWS, SCREEN_COLUMNS};
    session->repaint = true;
    LIST_INSERT_HEAD(&arrival->server->sessions, session, in_server);
    arrival->server->counters.sessions++;
    return session;
}

struct session *session_new(const struct arrival *arrival, const struct link *link, size_t size)
{
    struct session *session = create(arrival, link, size);

    connection_open(&session->connection, arrival->server->base, arrival->socket, arrival->tls, &events);
    return session;
}

struct session *session_adopt(const struct arrival *arrival, struct connection *connection, const struct link *link,
                              size_t size)
{
    struct session *session = create(arrival, link, size);

    connection_move(&session->connection, connection, &events);
    return session;
}

void session_end(struct session *session, enum goodbye reason, const char *text)
{
    if (session->ended)
        return;
    session->ended = true;
    live_game_leave(&session->controller, reason == GOODBYE_DROPPED || reason == GOODBYE_RESTARTING);
    lockout_leave_line(session->server->lockout, session);
    leave_page(session);
    if (reason != GOODBYE_DROPPED)
        session->link->goodbye(session, reason, text);
    connection_close(&session->connection);
}

void session_tick(struct session *session)
{
    int64_t now = clock_ms(), quiet_ms = now - session->active_at,
            idle_ms = (int64_t)session->server->settings.idle_seconds * 1000;

    input_tick(session);
    if (now - session->noticed_at > NOTICE_READING_MS)
        session_end_flash(session);
    if (session->unshown && session->controller.live_game)
        session_refresh_soon(session);
    if (!session->player && quiet_ms > LOGIN_TIMEOUT_MS)
        session_end(session, GOODBYE_REFUSED, "Your client took too long to introduce itself.");
    else if (idle_ms > 0 && quiet_ms >= idle_ms)
        session_end(session, GOODBYE_IDLE, "You have been idle for a long time. Your game is saved.");
    else if (session->controller.live_game)
        live_game_tick(session->controller.live_game);
}

void session_refresh_soon(struct session *session)
{
    session->unshown = true;
    event_active(session->wake, EV_TIMEOUT, 0);
}

void session_set_player(struct session *session, struct player *player)
{
    release_player(session);
    session->player = player;
    session->play_key[0] = '\0';
    session->last_game.id = 0;
    LIST_INSERT_HEAD(&player->sessions, session, in_player);
    output_repaint(session);
}

bool session_is_trusted(const struct session *session)
{
    return session->private && (session->proven || !session->player->account.key_exposed);
}

void session_end_others(struct session *session, const char *text)
{
    struct session *other;

    LIST_FOREACH (other, &session->player->sessions, in_player)
        if (other != session)
            session_end(other, GOODBYE_KICKED, text);
}

void *session_go(struct session *session, const struct page *page, size_t data_size)
{
    leave_page(session);
    session->page = page;
    session->page_data = data_size > 0 ? allocate(data_size) : NULL;
    session->page_data_size = data_size;
    session->compositor.page = session->compositor.button_menu.selected = 0;
    session->unshown_rows = SCREEN_ALL_ROWS;
    session_refresh_soon(session);
    return session->page_data;
}

void session_notice(struct session *session, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(session->notice, sizeof session->notice, format, arguments);
    va_end(arguments);
    session->noticed_at = clock_ms();
    session->notice_fades = false;
    session_refresh_soon(session);
}

void session_end_flash(struct session *session)
{
    if (session->notice_fades)
        session_notice(session, "%s", "");
}
