/* The commands of line mode. */
#ifndef SERVER_LINES_VERBS_H
#define SERVER_LINES_VERBS_H

#include "server/lines/plan.h"

struct order {
    const struct status *status;
    const struct known_map *known_map;
    int width; /* Of a line. */
    struct plan *plan;
    struct transcript *said;
    char key; /* Rogue's own for the verb, or 0. verbs_obey() sets it. */
};

/* Either answers a line typed at the command prompt on the spot, or makes a plan of it. */
void verbs_obey(const char *line, struct order order);

#endif
