/* What the command line and the environment ask for. */
#ifndef CLIENTS_TERMINAL_REQUEST_H
#define CLIENTS_TERMINAL_REQUEST_H

#include "clients/terminal/destination.h"
#include "protocol/terminal/painter.h"

struct request {
    enum { ASK_PLAY, ASK_SCORES, ASK_TOMBSTONE, ASK_HELP, ASK_VERSION } action;
    struct destination server;
    bool resume, gateway;
    enum walls walls;
    const char *options, *play_key; /* ROGUEOPTS and ROGUE_KEY: printable, and short enough for a hello. */
};

/* Reports a failure. */
bool request_read(struct request *request, int count, char **arguments);
void request_print_help(void);

#endif
