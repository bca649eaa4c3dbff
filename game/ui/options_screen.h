/* The command o: steps through the options, one line at a time. */
#ifndef GAME_UI_OPTIONS_SCREEN_H
#define GAME_UI_OPTIONS_SCREEN_H

struct game;

void options_screen_show(struct game *game);

#endif
