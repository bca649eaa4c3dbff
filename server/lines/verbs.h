/* The commands of line mode. */
#ifndef SERVER_LINES_VERBS_H
#define SERVER_LINES_VERBS_H

#include "server/lines/plan.h"

/* Either answers a line typed at the command prompt on the spot, or makes a plan of it. */
void verbs_obey(const char *line, const struct view *view, const struct atlas *atlas, struct plan *plan,
                struct transcript *said);

#endif
