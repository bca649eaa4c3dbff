/* Playing on a server, as the same player through however many connections it takes. */
#ifndef CLIENTS_TERMINAL_PLAY_H
#define CLIENTS_TERMINAL_PLAY_H

#include <stdbool.h>

struct event_base;
struct command_line;

/* Prints any failure. */
bool play(struct event_base *base, struct command_line *args);

#endif
