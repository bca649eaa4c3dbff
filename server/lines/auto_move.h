/* A command of many turns, such as explore or rest. It gives one key at a time, and stops if anything happens. */
#ifndef SERVER_LINES_AUTO_MOVE_H
#define SERVER_LINES_AUTO_MOVE_H

#include "server/lines/fight.h"
#include "server/map/path.h"

enum auto_move_kind {
    AUTO_NONE,
    AUTO_STEPS,  /* Along `way`. */
    AUTO_RUN,    /* The same, but only as far as a door, the stairs or a turning. */
    AUTO_TRAVEL, /* To `goal`, then presses `key` unless that is 0. */
    AUTO_HUNT,   /* From one likely place to the next, searching. */
    AUTO_REPEAT, /* `key`, again and again. */
    AUTO_HEAL,
    AUTO_FIGHT,      /* Along `way`. */
    AUTO_TRY_STAIRS, /* `key`, once: none are known, but the hero may have arrived on them. */
};

enum { MOST_TURNS = 500 };

struct auto_move {
    enum auto_move_kind kind;
    int most_turns;
    const struct direction *way;
    struct goal goal;
    char key;
    struct fight fight;
    bool on_screen; /* The player sees the map and types no words, so is told only why it stopped, as a notice. */

    struct walk walk;
    char last_key;
    int unexplored;    /* Before the last search. */
    struct point told; /* Where the hero was when last told. */
    bool has_strayed;  /* From there, since. */
};

/* On arrival the key is pressed, unless it is 0. */
struct auto_move auto_move_travel(struct goal goal, char key);

/* The next key, or NO_KEY when it has stopped. */
int auto_move_next(struct auto_move *move, const struct status *status, struct known_map *map, struct transcript *out);

/* Call before telling the view's message, so that the distance walked is told first. */
void auto_move_interrupt(struct auto_move *move, const struct view *view, struct transcript *out);

/* A sentence that says which command would find more of the level. */
const char *auto_move_suggestion(const struct known_map *map);

#endif
