#include "clients/terminal/client_session.h"

#include "protocol/common.h"
#include "protocol/view/view.h"
#include <err.h>
#include <errno.h>
#include <event2/bufferevent.h>
#include <event2/event.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static const int signals[CLIENT_SESSION_SIGNALS] = {SIGTSTP, SIGCONT, SIGWINCH, SIGHUP, SIGINT, SIGQUIT, SIGTERM};
enum { STOP_SIGNAL_AT = 0 };

static void report_window(struct client_session *session)
{
    struct point extent;

    console_measure(&session->console);
    extent = paint_extent(&session->console.setup);
    link_send(&session->link, (const uint8_t[]){CELLS_WINDOW, extent.x, extent.y}, 3);
}

static void paint(struct client_session *session)
{
    struct screen screen = session->link.screen;
    uint32_t rows = screen.changed_rows | session->guessed_rows;

    screen.changed_rows = session->link.screen.changed_rows = 0;
    guess_draw(&session->guess, &screen);
    session->guessed_rows = screen.changed_rows;
    console_paint(&session->console, &screen, rows | session->guessed_rows);
}

static void repaint(struct client_session *session)
{
    report_window(session);
    if (!session->shown)
        return;
    console_take_over(&session->console);
    paint(session);
}

static void suspend(struct client_session *session)
{
    if (!session->may_suspend)
        return;
    console_restore(&session->console);
    event_del(session->signals[STOP_SIGNAL_AT]);
    kill(0, SIGTSTP); /* The whole job, as the terminal would. */
    event_add(session->signals[STOP_SIGNAL_AT], NULL);
    /* In the background, repainting would stop the process again before it handled a pending SIGTERM. */
    if (tcgetpgrp(STDIN_FILENO) == getpgrp())
        repaint(session);
}

static void end_by_signal(struct client_session *session, int signal_number)
{
    session->fatal_signal = signal_number;
    link_close(&session->link);
}

static void on_signal(evutil_socket_t signal_number, short what, void *session)
{
    (void)what;
    if (signal_number == SIGTSTP)
        suspend(session);
    else if (signal_number == SIGCONT || signal_number == SIGWINCH)
        repaint(session);
    else
        end_by_signal(session, signal_number);
}

/* Returns whether to send the key. A paste is sent only in answer to a question, and only up to its first Enter. */
static bool filter_paste(struct client_session *session, uint8_t key)
{
    int prompt = session->link.decoder.prompt;

    if (key == KEY_PASTE_START || key == KEY_PASTE_END) {
        session->pasting = key == KEY_PASTE_START;
        session->drops_keys = session->pasting && prompt != PROMPT_TEXT && prompt != PROMPT_SECRET;
        return false;
    }
    if (session->drops_keys)
        return false;
    session->drops_keys = session->pasting && key == KEY_ENTER;
    return true;
}

static void take_key(struct client_session *session, uint8_t key)
{
    bool changes_picture;

    if (!filter_paste(session, key))
        return;
    if (key == CONTROL('Z')) {
        suspend(session);
        return;
    }
    if (!link_send(&session->link, &key, 1))
        return;
    changes_picture = guess_take_key(&session->guess, key);
    if (changes_picture && session->console.taken)
        paint(session);
    if (key == CONTROL('R'))
        repaint(session);
}

static void read_keys(struct client_session *session)
{
    uint8_t bytes[256], keys[KEYBOARD_MOST_KEYS];
    ssize_t size = read(STDIN_FILENO, bytes, sizeof bytes);

    if (size == 0 || (size < 0 && errno != EINTR && errno != EAGAIN))
        end_by_signal(session, SIGHUP);
    for (ssize_t i = 0; i < size; i++) {
        int count = keyboard_receive(&session->keyboard, &session->console.terminal, bytes[i], keys);

        for (int k = 0; k < count; k++)
            take_key(session, keys[k]);
    }
}

static void await_keys(struct client_session *session)
{
    int timeout = keyboard_timeout_ms(&session->keyboard);

    event_add(session->typing, timeout > 0 ? &(struct timeval){timeout / 1000, timeout % 1000 * 1000} : NULL);
}

static void on_typing(evutil_socket_t input, short what, void *argument)
{
    struct client_session *session = argument;
    int late_key = 0;

    (void)input;
    if (what & EV_READ)
        read_keys(session);
    else
        late_key = keyboard_time_out(&session->keyboard);
    if (late_key)
        take_key(session, (uint8_t)late_key);
    await_keys(session);
}

static void on_frame(struct link *link)
{
    struct client_session *session = CONTAINER_OF(link, struct client_session, link);

    guess_take_frame(&session->guess, link->screen.cursor);
    if (!session->shown) {
        console_take_over(&session->console);
        if (session->ever_shown) /* Drop what was typed while the link was down. */
            tcflush(STDIN_FILENO, TCIFLUSH);
        session->shown = session->ever_shown = true;
        await_keys(session);
    }
    if (session->console.taken)
        paint(session);
}

static void on_record(struct link *link)
{
    guess_take_record(&CONTAINER_OF(link, struct client_session, link)->guess, &link->decoder);
}

static struct event *require(struct event *event)
{
    if (!event)
        errx(EXIT_FAILURE, "out of memory");
    return event;
}

void client_session_run(struct client_session *session, struct bufferevent *stream, struct link_hello hello)
{
    struct event_base *base = bufferevent_get_base(stream);

    session->shown = session->pasting = session->drops_keys = false;
    session->keyboard = (struct keyboard){0};
    session->guess = (struct guess){0};
    session->typing = require(event_new(base, STDIN_FILENO, EV_READ, on_typing, session));
    for (int i = 0; i < CLIENT_SESSION_SIGNALS; i++) {
        session->signals[i] = require(evsignal_new(base, signals[i], on_signal, session));
        event_add(session->signals[i], NULL);
    }
    session->link.on_frame = on_frame;
    session->link.on_record = on_record;
    link_open(&session->link, stream, hello);
    report_window(session);
    link_run(&session->link);

    console_restore(&session->console);
    for (int i = 0; i < CLIENT_SESSION_SIGNALS; i++)
        event_free(session->signals[i]);
    event_free(session->typing);
}
