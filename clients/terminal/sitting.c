#include "clients/terminal/sitting.h"

#include "protocol/common.h"
#include <err.h>
#include <errno.h>
#include <event2/bufferevent.h>
#include <event2/event.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static const int signals[SITTING_SIGNALS] = {SIGTSTP, SIGCONT, SIGWINCH, SIGHUP, SIGINT, SIGQUIT, SIGTERM};
enum { STOP_SIGNAL_AT = 0 };

static void report_window(struct sitting *sitting)
{
    struct point extent;

    console_measure(&sitting->console);
    extent = look_extent(&sitting->console.look);
    link_send(&sitting->link, (const uint8_t[]){CELLS_WINDOW, extent.x, extent.y}, 3);
}

static void repaint(struct sitting *sitting)
{
    report_window(sitting);
    if (!sitting->shown)
        return;
    console_take(&sitting->console);
    console_paint(&sitting->console, &sitting->link.screen);
}

static void suspend(struct sitting *sitting)
{
    if (!sitting->may_suspend)
        return;
    console_give_back(&sitting->console);
    event_del(sitting->signals[STOP_SIGNAL_AT]);
    kill(0, SIGTSTP); /* The whole job, as the terminal would. */
    event_add(sitting->signals[STOP_SIGNAL_AT], NULL);
    /* In the background that would stop us again, before we could see whether we were woken only to be killed. */
    if (tcgetpgrp(STDIN_FILENO) == getpgrp())
        repaint(sitting);
}

static void die_of(struct sitting *sitting, int signal_number)
{
    sitting->fatal_signal = signal_number;
    link_close(&sitting->link);
}

static void on_signal(evutil_socket_t signal_number, short what, void *sitting)
{
    (void)what;
    if (signal_number == SIGTSTP)
        suspend(sitting);
    else if (signal_number == SIGCONT || signal_number == SIGWINCH)
        repaint(sitting);
    else
        die_of(sitting, signal_number);
}

static void take_key(struct sitting *sitting, uint8_t key)
{
    if (key == CONTROL('Z')) {
        suspend(sitting);
        return;
    }
    link_send(&sitting->link, &key, 1);
    if (key == CONTROL('R'))
        repaint(sitting);
}

static void read_keys(struct sitting *sitting)
{
    uint8_t bytes[256], keys[KEYBOARD_MOST_KEYS];
    ssize_t size = read(STDIN_FILENO, bytes, sizeof bytes);

    if (size == 0 || (size < 0 && errno != EINTR && errno != EAGAIN))
        die_of(sitting, SIGHUP);
    for (ssize_t i = 0; i < size; i++) {
        int count = keyboard_receive(&sitting->keyboard, &sitting->console.terminal, bytes[i], keys);

        for (int k = 0; k < count; k++)
            take_key(sitting, keys[k]);
    }
}

static void await_keys(struct sitting *sitting)
{
    int patience = keyboard_patience_ms(&sitting->keyboard);

    event_add(sitting->typing, patience > 0 ? &(struct timeval){patience / 1000, patience % 1000 * 1000} : NULL);
}

static void on_typing(evutil_socket_t input, short what, void *argument)
{
    struct sitting *sitting = argument;

    (void)input;
    if (what & EV_READ)
        read_keys(sitting);
    else if (keyboard_give_up(&sitting->keyboard))
        take_key(sitting, ESCAPE);
    await_keys(sitting);
}

static void on_frame(struct link *link)
{
    struct sitting *sitting = CONTAINER_OF(link, struct sitting, link);

    if (!sitting->shown) {
        console_take(&sitting->console);
        if (sitting->ever_shown) /* What was typed while the link was down was typed blind. */
            tcflush(STDIN_FILENO, TCIFLUSH);
        sitting->shown = sitting->ever_shown = true;
        await_keys(sitting);
    }
    if (sitting->console.taken)
        console_paint(&sitting->console, &link->screen);
}

static struct event *require(struct event *event)
{
    if (!event)
        errx(EXIT_FAILURE, "out of memory");
    return event;
}

void sitting_run(struct sitting *sitting, struct bufferevent *stream, struct introduction introduction)
{
    struct event_base *base = bufferevent_get_base(stream);

    sitting->shown = false;
    sitting->keyboard = (struct keyboard){0};
    sitting->typing = require(event_new(base, STDIN_FILENO, EV_READ, on_typing, sitting));
    for (int i = 0; i < SITTING_SIGNALS; i++) {
        sitting->signals[i] = require(evsignal_new(base, signals[i], on_signal, sitting));
        event_add(sitting->signals[i], NULL);
    }
    sitting->link.on_frame = on_frame;
    link_open(&sitting->link, stream, introduction);
    report_window(sitting);
    link_run(&sitting->link);

    console_give_back(&sitting->console);
    for (int i = 0; i < SITTING_SIGNALS; i++)
        event_free(sitting->signals[i]);
    event_free(sitting->typing);
}
