/* Keeps the hero's depth and health, and the last messages, through a game of any length, in a fixed space. */
#ifndef GAME_HISTORY_H
#define GAME_HISTORY_H

struct game;
struct outcome;

void history_init(struct game *game);

/* Call after each turn. */
void history_keep(struct game *game);
void history_keep_message(struct game *game, const char *message);

/* Fills in the history and the recap. They end with the present moment, whether or not a sample is due. */
void history_report(const struct game *game, struct outcome *outcome);

#endif
