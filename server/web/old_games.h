/* A game that 0.1 stored has no recap, so it is replayed for whoever asks about it, as one of their replays. */
#ifndef SERVER_WEB_OLD_GAMES_H
#define SERVER_WEB_OLD_GAMES_H

#include "server/web/render_job.h"

struct exchange;

/* Answers now or later. `first` is the answer without the recap, which must do if no replay can be had in time. */
void old_games_answer(struct exchange *exchange, const struct render_job *first);

#endif
