/* Line mode's help. */
#ifndef SERVER_LINES_HELP_H
#define SERVER_LINES_HELP_H

#include "server/lines/transcript.h"
#include <stdbool.h>

void help_tell_all(struct transcript *out);

/* `name` is a verb's first name. Returns false if it has no help. */
bool help_tell_one(const char *name, struct transcript *out);

#endif
