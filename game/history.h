/* Samples the hero's depth and health through a game of any length, in a fixed space. */
#ifndef GAME_HISTORY_H
#define GAME_HISTORY_H

struct game;
struct history;

/* Call after each turn. */
void history_keep(struct game *game);

/* Adds the present moment, whether or not a sample is due. */
void history_add_sample(const struct game *game, struct history *history);

#endif
