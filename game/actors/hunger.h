/* The hero's need for food. */
#ifndef GAME_ACTORS_HUNGER_H
#define GAME_ACTORS_HUNGER_H

struct game;

/* In turns of food. */
enum { STOMACH_AT_START = 1300 };

/* Once a turn. */
void hunger_digest(struct game *game);

/* The command e. */
void hunger_eat(struct game *game);

#endif
