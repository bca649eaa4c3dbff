/* Short lines between a player and those who watch. They are only passed on: none is stored, or reaches the game. */
#ifndef SERVER_GAMES_TALK_H
#define SERVER_GAMES_TALK_H

#include "protocol/view/view.h"

struct live_game;
struct player;

/* With the speaker's name, a line fits the message row. */
enum { TALK_TEXT_SIZE = VIEW_TYPED_SIZE };

/* Why they may say nothing there, or NULL if they may. `game` is NULL while there is none to watch. */
const char *talk_refusal(const struct live_game *game, const struct player *speaker);

/* The game's player hears it, unless they said it, and so does every watcher. Returns why not, or NULL. */
const char *talk_say(struct live_game *game, struct player *speaker, bool as_bot, const char *text);

#endif
