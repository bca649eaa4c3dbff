/* A command of many turns, such as explore or rest. It gives one key at a time, and stops if anything happens. */
#ifndef SERVER_LINES_AUTO_MOVE_H
#define SERVER_LINES_AUTO_MOVE_H

#include "server/lines/transcript.h"
#include "server/map/path.h"

enum auto_move_kind {
    AUTO_NONE,
    AUTO_STEPS,  /* Along `way`. */
    AUTO_RUN,    /* The same, but only as far as a door, the stairs or a turning. */
    AUTO_TRAVEL, /* To `goal`, then presses `key` unless that is 0. */
    AUTO_HUNT,   /* From one likely place to the next, searching. */
    AUTO_REPEAT, /* `key`, again and again. */
    AUTO_HEAL,
};

struct auto_move {
    enum auto_move_kind kind;
    int most_turns;
    const struct direction *way;
    struct goal goal;
    char key;

    /* The state when the last key was sent. */
    int turns, unexplored;
    char last_key;
    bool interrupted;
    unsigned news;
    struct status status;
    struct point told, last, expected; /* Where the hero was when last told, before the last key, and should be now. */
};

/* The next key, or NO_KEY when it has stopped. */
int auto_move_next(struct auto_move *move, const struct status *status, struct known_map *map, struct transcript *out);

/* Call before telling the view's message, so that the distance walked is told first. */
void auto_move_interrupt(struct auto_move *move, const struct view *view, struct transcript *out);

#endif
