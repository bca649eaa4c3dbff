/* rogue -s: turns the pages of the lobby's scores, and prints them. */
#ifndef CLIENTS_TERMINAL_SCORES_H
#define CLIENTS_TERMINAL_SCORES_H

#include <stdbool.h>

struct destination;
struct event_base;

/* Prints any failure. */
bool scores_print(struct event_base *base, struct destination *server);

#endif
