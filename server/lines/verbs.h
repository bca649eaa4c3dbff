/* The commands of line mode. */
#ifndef SERVER_LINES_VERBS_H
#define SERVER_LINES_VERBS_H

#include "server/lines/message_log.h"
#include "server/lines/plan.h"

struct verb_call {
    const struct status *status;
    const struct known_map *map;
    const struct message_log *messages;
    int width; /* Of a line. */
    struct plan *plan;
    struct transcript *out;
    char key; /* Rogue's own for the verb, or 0. verbs_run() sets it. */
};

/* Takes a line typed at the command prompt: either answers it at once, or fills in the plan. */
void verbs_run(const char *line, struct verb_call call);

#endif
