/* Wizard mode: the designers' commands for testing. None of them takes a turn. */
#ifndef GAME_UI_WIZARD_H
#define GAME_UI_WIZARD_H

#include <stdbool.h>

struct game;

void wizard_enter(struct game *game);
/* The command +. It only ever leaves: the server decides who may enter. */
void wizard_leave(struct game *game);

/* Returns false if `key` is not a wizard's command. */
bool wizard_command(struct game *game, int key);

#endif
