#include "server/session/input.h"

#include "protocol/terminal/keyboard.h"
#include "server/base/clock.h"
#include "server/lines/line_mode.h"
#include "server/session/navigator.h"
#include "server/session/session.h"

enum { BURST_SECONDS = 5, MOST_FLUSHED_READS = 16, MOST_KEYS_AT_ONCE = 32, REPEAT_MS = 250, LONGEST_STEP_MS = 1000 };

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

void input_add_own_key(struct session *session, int key)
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

void input_add_key(struct session *session, int key)
{
    session->input.received++;
    input_add_own_key(session, key);
}

/* Keys that are dropped behind an unfinished one count only when it does. */
static void count_finished(struct session *session)
{
    struct session_input *input = &session->input;

    input->is_in_play &= session_page_status(session).busy;
    if (input->is_in_play || navigator_is_walking(session))
        return;
    /* The server's own keys hold the count back, but must not turn it back. */
    input->finished = MAX(input->received - input->key_count, input->finished);
}

int64_t input_count_answered(struct session *session)
{
    count_finished(session);
    return session->input.finished;
}

void input_drop_waiting(struct session *session, int kind)
{
    struct session_input *input = &session->input;

    for (int i = 0; i < input->key_count; i++) {
        uint16_t *key = &input->typeahead[(input->first_key + i) % TYPEAHEAD_SIZE];

        if (*key & kind)
            *key = INPUT_DROPPED;
    }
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
    navigator_stop(session);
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

/* Whatever it is, it ends a walk. */
static int next_typed(struct session *session)
{
    int key = session->input.typeahead[session->input.first_key];
    int64_t now = clock_ms();

    navigator_stop(session);
    count_finished(session);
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

    if (session->input.key_count == 0)
        return false;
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

/* For where there is nothing to point at, and no menu to go round. */
static int next_plain_key(struct session *session)
{
    int typed = next_typed(session);

    if (typed & (INPUT_DROPPED | INPUT_WALK) || typed == KEY_EXPLORE || typed == KEY_TO_STAIRS)
        return NO_KEY;
    return typed & ~(INPUT_CHOICE | KEY_CHOSEN);
}

static int next_line_key(struct session *session, const struct view *view)
{
    struct transcript said;
    int key = NO_KEY;

    transcript_clear(&said);
    if (line_mode_has_keys(session)) {
        key = line_mode_next(session->output.line_mode, view, &said);
    } else {
        int typed = next_plain_key(session);

        if (typed != NO_KEY)
            line_mode_take(session->output.line_mode, view, typed, &said);
    }
    session->link->print(session, said.text);
    return key;
}

static int take_on_screen(struct session *session, const struct view *view, int typed)
{
    struct compositor *compositor = &session->output.compositor;
    int place = typed & ~INPUT_WALK;

    if (typed == INPUT_DROPPED)
        return NO_KEY;
    if (typed & INPUT_CHOICE)
        return compositor_take_choice(compositor, view, session->output.notice, typed & ~INPUT_CHOICE);
    if (!(typed & (INPUT_WALK | KEY_CHOSEN)))
        return compositor_take_key(compositor, view, session->output.notice, typed);
    compositor_put_away(compositor);
    if (typed & INPUT_WALK)
        return navigator_walk_to(session, view, (struct point){place / SCREEN_COLUMNS, place % SCREEN_COLUMNS});
    return typed;
}

static int next_screen_key(struct session *session, const struct view *view)
{
    int key;

    if (session->input.key_count == 0)
        return navigator_walk_on(session, view);
    key = take_on_screen(session, view, next_typed(session));
    if ((key & ~KEY_CHOSEN) == KEY_EXPLORE)
        return navigator_explore(session, view);
    if ((key & ~KEY_CHOSEN) == KEY_TO_STAIRS)
        return navigator_walk_to_stairs(session, view);
    return key;
}

static int next_key(struct session *session, const struct view *view)
{
    if (session->page->spectates)
        return next_plain_key(session);
    return session->output.line_mode ? next_line_key(session, view) : next_screen_key(session, view);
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
    session->input.is_in_play |= key != NO_KEY;
    if (key != NO_KEY)
        session->page->key(session, session->page->live ? key : key & ~KEY_CHOSEN);
    output_catch_up(session);
    return true;
}

static bool has_keys(const struct session *session)
{
    return session->page && session->jobs == 0 && !session->ended && !session->input.flush_pending &&
           (session->input.key_count > 0 || line_mode_has_keys(session) || navigator_is_walking(session));
}

/* What a client sent before it hung up is played, and answered in case it still listens. */
static bool has_finished(const struct session *session)
{
    return !has_keys(session) && session->jobs == 0 && !session->input.flush_pending &&
           !session_page_status(session).busy;
}

/* Those that were dropped, or that changed nothing. */
static void answer_the_rest(struct session *session)
{
    if (input_count_answered(session) == session->output.answered)
        return;
    session->output.unshown = true;
    output_catch_up(session);
}

/* A walk can use up the whole allowance, and a key must still be able to end it. */
static bool should_listen(const struct session *session, int64_t wait_ms)
{
    bool may_end_walk = navigator_is_walking(session) && session->input.key_count == 0 && wait_ms <= LONGEST_STEP_MS;

    return !session->input.hung_up && (wait_ms == 0 || may_end_walk) && room(session) > TYPEAHEAD_SIZE / 4;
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
    if (session->output.counts_keys)
        answer_the_rest(session);
    if (session->ended)
        return;
    if (wait_ms > 0 || taken == MOST_KEYS_AT_ONCE)
        clock_set_timer(session->wake, wait_ms);
    if (session->input.hung_up && has_finished(session))
        session_end(session, GOODBYE_DROPPED, "");
    else
        connection_listen(&session->connection, should_listen(session, wait_ms));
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
