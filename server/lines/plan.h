/* Turns a typed line into ordinary keys, one each time that the game waits. */
#ifndef SERVER_LINES_PLAN_H
#define SERVER_LINES_PLAN_H

#include "server/lines/auto_move.h"
#include "server/lines/words.h"

struct plan {
    char keys[LINE_SIZE + 2]; /* To send first, whatever is asked. */
    char words[LINE_SIZE];    /* To answer the questions that follow. */
    bool is_answer;           /* The words were typed at the question itself, and answer it even if there are none. */
    bool ends_with_text;      /* Words that are left over may go to a question that takes any text. */
    bool looks_in_pack;       /* The words name items to be told of, not one to be chosen. */
    bool found_on_map;        /* So it is no mistake if the pack has none. */
    struct auto_move auto_move;
    char held[LINE_SIZE]; /* Words for a later question, while the player is asked an earlier one. */
};

bool plan_is_done(const struct plan *plan);

/* Starts on a line that was typed at a question. */
void plan_answer(struct plan *plan, const char *line);

/* The next key, or NO_KEY when it is done. */
int plan_next(struct plan *plan, const struct view *view, struct known_map *map, struct transcript *out);

#endif
