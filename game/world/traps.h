/* The eight traps. */
#ifndef GAME_WORLD_TRAPS_H
#define GAME_WORLD_TRAPS_H

#include "protocol/view/screen.h"

struct game;
struct tile;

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

/* Under hallucination this rolls. */
const char *traps_apparent_name(struct game *game, const struct tile *tile);

/* The command ^. */
void traps_name(struct game *game);

#endif
