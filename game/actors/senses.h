/* What magic adds to sight: detecting monsters, seeing the invisible, and hallucination. */
#ifndef GAME_ACTORS_SENSES_H
#define GAME_ACTORS_SENSES_H

#include <stdbool.h>

struct game;

/* Returns whether it showed any monster that was out of sight. */
bool senses_detect_monsters(struct game *game);
void senses_end_detection(struct game *game);

void senses_see_invisible(struct game *game);
void senses_lose_invisible(struct game *game);

/* Gives everything in view a new false shape. */
void senses_hallucinate(struct game *game);
void senses_end_hallucination(struct game *game);
/* Stairs that are known when a hallucination begins keep their shape. */
bool senses_know_stairs(struct game *game);

#endif
