/* A typed command being carried out, as ordinary keys, one each time the game asks. */
#ifndef SERVER_LINES_PLAN_H
#define SERVER_LINES_PLAN_H

#include "server/lines/atlas.h"
#include "server/lines/transcript.h"

enum { LINE_SIZE = 200 };

struct plan {
    char keys[LINE_SIZE + 2]; /* To send first, whatever is asked. */
    char words[LINE_SIZE];    /* With which to answer what is asked after that. */
    bool must_answer;         /* Even if there are no words. */

    /* Then either steps one way, or steps to a goal, until something happens. */
    int steps_left;
    const struct direction *way;
    struct goal goal;
    bool interrupted, has_stepped;
    unsigned news;
    int hit_points;
    struct point expected;
};

bool plan_is_done(const struct plan *plan);

/* NO_KEY ends it. */
int plan_next(struct plan *plan, const struct view *view, const struct atlas *atlas, struct transcript *said);

/* By its name or its abbreviation; NULL if it is neither. */
const struct direction *plan_direction(const char *word);

/* Moves the first word of `line` to `word`. */
void plan_take_word(char *line, char word[static LINE_SIZE]);

#endif
