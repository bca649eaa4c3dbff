/* A typed line being carried out, as ordinary keys, one each time the game asks. */
#ifndef SERVER_LINES_PLAN_H
#define SERVER_LINES_PLAN_H

#include "server/lines/journey.h"
#include "server/lines/words.h"

struct plan {
    char keys[LINE_SIZE + 2]; /* To send first, whatever is asked. */
    char words[LINE_SIZE];    /* With which to answer what is asked after that. */
    bool is_answer;           /* The words were typed at the question itself, and answer it even if there are none. */
    bool ends_with_text;      /* Words that are left over may go to a question that takes any text. */
    struct journey journey;
    char held[LINE_SIZE]; /* Words for a later question, while the player is asked an earlier one. */
};

bool plan_is_done(const struct plan *plan);

/* Starts on a line that was typed at a question. */
void plan_answer(struct plan *plan, const char *line);

/* NO_KEY ends it. */
int plan_next(struct plan *plan, const struct view *view, struct known_map *known_map, struct transcript *said);

#endif
