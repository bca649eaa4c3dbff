/* What the command line and the environment ask for. */
#ifndef CLIENTS_TERMINAL_COMMAND_LINE_H
#define CLIENTS_TERMINAL_COMMAND_LINE_H

#include "clients/terminal/destination.h"
#include "protocol/cells/format.h"
#include "protocol/terminal/painter.h"

struct command_line {
    enum { ACTION_PLAY, ACTION_SCORES, ACTION_TOMBSTONE, ACTION_HELP, ACTION_VERSION } action;
    struct destination server;
    bool resume, gateway;
    enum walls walls;
    const char *play_key;                 /* ROGUE_KEY: printable, and short enough for a hello. */
    char options[CELLS_OPTIONS_MAX + 1];  /* The settings of ROGUEOPTS that are printable, and fit a hello. */
    char left_out[CELLS_OPTIONS_MAX + 1]; /* The other settings, each in quotes after a space. */
};

/* Prints any failure. */
bool command_line_parse(struct command_line *args, int count, char **arguments);
void command_line_print_help(void);

#endif
