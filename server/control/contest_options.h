/* The arguments of `roguectl contest create`. */
#ifndef SERVER_CONTROL_CONTEST_OPTIONS_H
#define SERVER_CONTROL_CONTEST_OPTIONS_H

#include "scores/contests.h"

struct command;

/* They begin at the command's third word. If they are wrong, it fails the command and returns false. */
bool contest_options_parse(struct command *command, int64_t now, struct contest *contest);

#endif
