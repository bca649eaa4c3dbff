#include "server/session/input.h"

#include "protocol/terminal/keyboard.h"
#include "server/base/clock.h"
#include "server/base/rate.h"
#include "server/lines/line_mode.h"
#include "server/server.h"
#include "server/session/output.h"
#include "server/session/session.h"

enum { BURST_SECONDS = 5, MOST_FLUSHED_READS = 16, MOST_KEYS_AT_ONCE = 32 };

enum { MOST_UNREAD = 32 * 1024, MOST_TICKS_AFTER_HANG_UP = 8 };

static struct rate_limit key_limit(const struct session *session)
{
    int64_t count = session->server->settings.keys_per_second;

    return (struct rate_limit){count, 1000, count * BURST_SECONDS};
}

static int room(const struct session *session)
{
    return TYPEAHEAD_SIZE - KEYBOARD_MOST_KEYS - session->key_count;
}

void input_add_key(struct session *session, int key)
{
    if (session->key_count < TYPEAHEAD_SIZE)
        session->typeahead[(session->first_key + session->key_count++) % TYPEAHEAD_SIZE] = (uint8_t)key;
}

static bool read_some(struct session *session)
{
    uint8_t bytes[TYPEAHEAD_SIZE];
    ssize_t count = room(session) > 0 ? connection_read(&session->connection, bytes, (size_t)room(session)) : 0;

    if (count == CONNECTION_END)
        session->hung_up = true;
    else if (count > 0)
        session->link->receive(session, bytes, (size_t)count);
    return count > 0;
}

void input_read(struct session *session)
{
    int before = session->key_count;

    /* Bytes that come to no key are charged too, or they could be sent without end. */
    if (read_some(session) && session->key_count == before)
        rate_spend(&session->key_rate, key_limit(session), 1);
    input_pump(session);
}

void input_flush(struct session *session)
{
    session->key_count = 0;
    for (int i = 0; i < MOST_FLUSHED_READS && !session->ended && read_some(session); i++)
        session->key_count = 0;
}

static int next_typed(struct session *session)
{
    int key = session->typeahead[session->first_key];

    session->first_key = (session->first_key + 1) % TYPEAHEAD_SIZE;
    session->key_count--;
    session->active_at = clock_ms();
    return key;
}

static bool is_talking(const struct session *session)
{
    return session->line_mode && !session->page->spectates && line_mode_is_busy(session->line_mode);
}

static int next_key(struct session *session, const struct view *view)
{
    struct transcript said;
    int key = NO_KEY;

    if (session->page->spectates)
        return next_typed(session);
    if (!session->line_mode)
        return compositor_take_key(&session->compositor, view, session->notice, next_typed(session));
    transcript_clear(&said);
    if (is_talking(session))
        key = line_mode_next(session->line_mode, view, &said);
    else
        line_mode_take(session->line_mode, view, next_typed(session), &said);
    session->link->print(session, said.text);
    return key;
}

static bool take_key(struct session *session)
{
    struct view scratch;
    const struct view *view;
    int key;

    output_catch_up(session); /* What a key means can depend on how the page is being shown. */
    /* Lines are not frames: none can be skipped, so the game must wait for the reader. */
    if (session->line_mode && !connection_is_clear(&session->connection))
        return false;
    if ((session->page->ready && !session->page->ready(session)) || !(view = output_view(session, &scratch)))
        return false;
    rate_spend(&session->key_rate, key_limit(session), 1);
    session->server->counters.keys++;
    key = next_key(session, view);
    if (session->notice[0] && key != NO_KEY &&
        (view->layout == LAYOUT_MENU || clock_ms() - session->noticed_at > NOTICE_READING_MS))
        session->notice[0] = '\0';
    if (key == CONTROL('R'))
        session->repaint = true;
    session->unshown = true;
    if (key != NO_KEY)
        session->page->key(session, session->page->live ? key : key & ~KEY_CHOSEN);
    output_catch_up(session);
    return true;
}

static bool is_waiting(const struct session *session)
{
    return session->page && !session->session_job && !session->ended && (session->key_count > 0 || is_talking(session));
}

/* What a client sent before it hung up is played, and answered in case it still listens. */
static bool has_finished(const struct session *session)
{
    const struct live_game *live_game = session->controller.live_game;

    return !is_waiting(session) && !session->session_job &&
           (!live_game || live_game->state == LIVE_GAME_READY || live_game->state == LIVE_GAME_ASLEEP);
}

void input_pump(struct session *session)
{
    int64_t wait_ms;
    int taken = 0;

    while ((wait_ms = rate_wait_ms(&session->key_rate, key_limit(session))) == 0 && is_waiting(session) &&
           taken < MOST_KEYS_AT_ONCE && take_key(session))
        taken++;
    if (session->ended)
        return;
    if (wait_ms > 0 || taken == MOST_KEYS_AT_ONCE)
        clock_set_timer(session->wake, wait_ms);
    if (session->hung_up && has_finished(session))
        session_end(session, GOODBYE_DROPPED, "");
    else
        connection_listen(&session->connection,
                          !session->hung_up && wait_ms == 0 && room(session) > TYPEAHEAD_SIZE / 4);
}

void input_tick(struct session *session)
{
    bool hung_up = false;
    size_t unread;

    if (session->ended || session->connection.listening)
        return;
    unread = connection_unread(&session->connection, &hung_up);
    if (unread > MOST_UNREAD && session->server->settings.keys_per_second > 0)
        session_end(session, GOODBYE_REFUSED, "That is far more than anyone can type. Your game is saved.");
    else if ((hung_up || session->hung_up) && ++session->ticks_since_hang_up > MOST_TICKS_AFTER_HANG_UP)
        session_end(session, GOODBYE_DROPPED, "");
}
