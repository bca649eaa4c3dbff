#include "server/session/input.h"

#include "protocol/terminal/keyboard.h"
#include "server/base/clock.h"
#include "server/lines/line_mode.h"
#include "server/session/session.h"

enum { BURST_SECONDS = 5, MOST_FLUSHED_READS = 16, MOST_KEYS_AT_ONCE = 32, REPEAT_MS = 250 };

enum { PASTED = 0x8000 }; /* Added to a key in the typeahead. */

enum { MOST_UNREAD = 32 * 1024, MOST_TICKS_AFTER_HANG_UP = 8 };

static struct rate_limit key_limit(const struct session *session)
{
    int64_t count = session->sessions->runtime->settings.keys_per_second;

    return (struct rate_limit){count, 1000, count * BURST_SECONDS};
}

static int room(const struct session *session)
{
    return TYPEAHEAD_SIZE - KEYBOARD_MOST_KEYS - session->input.key_count;
}

void input_add_key(struct session *session, int key)
{
    struct session_input *input = &session->input;

    if (key == KEY_PASTE_START || key == KEY_PASTE_END) {
        input->pasting = key == KEY_PASTE_START;
        return;
    }
    if (input->key_count == TYPEAHEAD_SIZE)
        return;
    input->typeahead[(input->first_key + input->key_count) % TYPEAHEAD_SIZE] =
        (uint16_t)(input->pasting ? key | PASTED : key);
    input->key_count++;
}

static bool read_some(struct session *session)
{
    uint8_t bytes[TYPEAHEAD_SIZE];
    ssize_t count = room(session) > 0 ? connection_read(&session->connection, bytes, (size_t)room(session)) : 0;

    if (count == CONNECTION_END)
        session->input.hung_up = true;
    else if (count > 0)
        session->link->receive(session, bytes, (size_t)count);
    return count > 0;
}

void input_read(struct session *session)
{
    int before = session->input.key_count;
    bool has_read = read_some(session);

    /* Bytes that come to no key are charged too, or they could be sent without end. */
    if (has_read && session->input.key_count == before)
        rate_spend(&session->input.rate, key_limit(session), 1);
    input_pump(session);
}

void input_drop_typeahead(struct session *session)
{
    if (session->input.key_count > 0) /* A key that is being held down still is. */
        session->input.active_at = clock_ms();
    session->input.key_count = 0;
}

void input_flush(struct session *session)
{
    session->input.flush_pending = true;
    session_refresh_soon(session);
}

void input_finish_flush(struct session *session)
{
    if (!session->input.flush_pending)
        return;
    input_drop_typeahead(session);
    for (int i = 0; i < MOST_FLUSHED_READS && !session->ended; i++) {
        if (!read_some(session))
            break;
        input_drop_typeahead(session);
    }
    session->input.flush_pending = false;
}

static int next_typed(struct session *session)
{
    int key = session->input.typeahead[session->input.first_key];
    int64_t now = clock_ms();

    session->input.first_key = (session->input.first_key + 1) % TYPEAHEAD_SIZE;
    session->input.key_count--;
    session->input.is_repeat = key == session->input.last_key && now - session->input.active_at < REPEAT_MS;
    session->input.last_key = key;
    session->input.active_at = now;
    return key & ~PASTED;
}

static bool line_mode_has_keys(const struct session *session)
{
    return session->output.line_mode && !session->page->spectates && line_mode_is_busy(session->output.line_mode);
}

/* What was pasted, and a character outside ASCII, mean something only as text. Returns whether it dropped a key. */
static bool drop_misplaced_text(struct session *session, const struct view *view)
{
    int typed = session->input.typeahead[session->input.first_key];
    bool takes_text = session->output.line_mode || view->prompt == PROMPT_TEXT || view->prompt == PROMPT_SECRET;

    if ((typed & ~PASTED) == KEY_NOT_ASCII && session_page_status(session).skips_non_ascii) {
        next_typed(session);
        return true;
    }
    if ((!(typed & PASTED) && typed != KEY_NOT_ASCII) || (takes_text && !session->page->spectates))
        return false;
    next_typed(session);
    if (typed & PASTED && typed != (KEY_ENTER | PASTED))
        session_flash(session, "Pasted text is taken only where text is asked for.");
    return true;
}

static int next_key(struct session *session, const struct view *view)
{
    struct transcript said;
    int key = NO_KEY;

    if (session->page->spectates)
        return next_typed(session);
    if (!session->output.line_mode)
        return compositor_take_key(&session->output.compositor, view, session->output.notice, next_typed(session));
    transcript_clear(&said);
    if (line_mode_has_keys(session))
        key = line_mode_next(session->output.line_mode, view, &said);
    else
        line_mode_take(session->output.line_mode, view, next_typed(session), &said);
    session->link->print(session, said.text);
    return key;
}

static bool take_key(struct session *session)
{
    struct view scratch;
    const struct view *view;
    int key;

    output_catch_up(session); /* What a key means can depend on how the page is being shown. */
    /* Line mode cannot skip output as a screen can, so keys wait until the client has read it all. */
    if (session->output.line_mode && !connection_is_clear(&session->connection))
        return false;
    if (session->page->prepare && !session->page->prepare(session))
        return false;
    view = output_view(session, &scratch);
    if (!view)
        return false;
    rate_spend(&session->input.rate, key_limit(session), 1);
    if (drop_misplaced_text(session, view))
        return true;
    session->sessions->runtime->counters.keys++;
    key = next_key(session, view);
    if (session->output.notice[0] && key != NO_KEY)
        output_key_taken(session, view);
    if (key == CONTROL('R'))
        session->output.repaint = true;
    session->output.unshown = true;
    if (key != NO_KEY)
        session->page->key(session, session->page->live ? key : key & ~KEY_CHOSEN);
    output_catch_up(session);
    return true;
}

static bool has_keys(const struct session *session)
{
    return session->page && session->jobs == 0 && !session->ended && !session->input.flush_pending &&
           (session->input.key_count > 0 || line_mode_has_keys(session));
}

/* What a client sent before it hung up is played, and answered in case it still listens. */
static bool has_finished(const struct session *session)
{
    return !has_keys(session) && session->jobs == 0 && !session->input.flush_pending &&
           !session_page_status(session).busy;
}

void input_pump(struct session *session)
{
    int64_t wait_ms = rate_wait_ms(&session->input.rate, key_limit(session));
    int taken;

    for (taken = 0; taken < MOST_KEYS_AT_ONCE && wait_ms == 0 && has_keys(session); taken++) {
        if (!take_key(session))
            break;
        wait_ms = rate_wait_ms(&session->input.rate, key_limit(session));
    }
    if (session->ended)
        return;
    if (wait_ms > 0 || taken == MOST_KEYS_AT_ONCE)
        clock_set_timer(session->wake, wait_ms);
    if (session->input.hung_up && has_finished(session))
        session_end(session, GOODBYE_DROPPED, "");
    else
        connection_listen(&session->connection,
                          !session->input.hung_up && wait_ms == 0 && room(session) > TYPEAHEAD_SIZE / 4);
}

void input_tick(struct session *session)
{
    bool hung_up = false;
    size_t unread;

    if (session->ended || session->connection.listening)
        return;
    unread = connection_unread(&session->connection, &hung_up);
    if (hung_up || session->input.hung_up)
        session->input.ticks_since_hang_up++;
    if (unread > MOST_UNREAD && session->sessions->runtime->settings.keys_per_second > 0)
        session_end_saved(session, GOODBYE_REFUSED, "That is far more than anyone can type.");
    else if (session->input.ticks_since_hang_up > MOST_TICKS_AFTER_HANG_UP)
        session_end(session, GOODBYE_DROPPED, "");
}
