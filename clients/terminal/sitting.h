/* A sitting at the terminal, which lasts as long as one connection: keys go up, and frames are painted. */
#ifndef CLIENTS_TERMINAL_SITTING_H
#define CLIENTS_TERMINAL_SITTING_H

#include "clients/terminal/console.h"
#include "clients/terminal/link.h"
#include "protocol/terminal/keyboard.h"

struct event;

enum { SITTING_SIGNALS = 7 };

struct sitting {
    /* The caller's. */
    struct console console;
    bool may_suspend;

    struct link link;
    bool ever_shown, shown; /* A frame, in any sitting so far and in this one. */
    int fatal_signal;       /* That ended it, or 0. */

    struct keyboard keyboard;
    struct event *typing, *signals[SITTING_SIGNALS];
};

/* Takes over the stream. The terminal is taken at the first frame, and is as it was when this returns. */
void sitting_run(struct sitting *sitting, struct bufferevent *stream, struct introduction introduction);

#endif
