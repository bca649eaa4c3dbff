/* Runs the terminal for the length of one connection: sends the keys, and paints the frames. */
#ifndef CLIENTS_TERMINAL_CLIENT_SESSION_H
#define CLIENTS_TERMINAL_CLIENT_SESSION_H

#include "clients/terminal/console.h"
#include "clients/terminal/guess.h"
#include "clients/terminal/link.h"
#include "protocol/terminal/keyboard.h"

struct event;

enum { CLIENT_SESSION_SIGNALS = 7 };

struct client_session {
    /* Set by the caller. */
    struct console console;
    bool may_suspend;

    struct link link;
    bool ever_shown, shown; /* Whether a frame has come on any connection, and on this one. */
    int fatal_signal;       /* The signal that ended it, or 0. */

    struct guess guess;
    uint32_t guessed_rows; /* Where the terminal may show what the link's screen does not. */
    struct keyboard keyboard;
    bool pasting, drops_keys;
    struct event *typing, *signals[CLIENT_SESSION_SIGNALS];
};

/* Takes over the stream. The terminal is taken at the first frame, and is as it was when this returns. */
void client_session_run(struct client_session *session, struct bufferevent *stream, struct link_hello hello);

#endif
