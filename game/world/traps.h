/* Traps, and the search for them and for other secrets. */
#ifndef GAME_WORLD_TRAPS_H
#define GAME_WORLD_TRAPS_H

#include "protocol/view/screen.h"

struct game;

enum trap {
    TRAP_DOOR,
    TRAP_ARROW,
    TRAP_SLEEP,
    TRAP_BEAR,
    TRAP_TELEPORT,
    TRAP_DART,
    TRAP_RUST,
    TRAP_MYSTERY,
    TRAP_COUNT
};

/* The hero is stepping to `at`. Returns false if the trap has taken him elsewhere. */
bool traps_spring(struct game *game, struct point at);

/* The commands s and ^. */
void traps_search(struct game *game);
void traps_name(struct game *game);

#endif
