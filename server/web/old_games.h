/*
 * A game that 0.1 stored has no recap, so it is replayed for whoever asks about it, as one of their replays. What that
 * tells never changes, so it is kept for longer than a page is.
 */
#ifndef SERVER_WEB_OLD_GAMES_H
#define SERVER_WEB_OLD_GAMES_H

#include "server/web/render_job.h"

struct exchange;

enum { OLD_GAMES_KEPT = 256 };

/* Starts out zeroed. A game's place is its number, modulo their count. */
struct old_games {
    struct replayed kept[OLD_GAMES_KEPT];
};

/* Gives the job what is kept of the game that its query names, if anything is. */
void old_games_recall(const struct old_games *old_games, struct render_job *render);

/* Answers now or later. `first` is the answer without the recap, which must do if no replay can be had in time. */
void old_games_answer(struct exchange *exchange, const struct render_job *first);

#endif
