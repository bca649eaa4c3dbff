/* A whole game as bytes, so that resuming need not replay it from the start. */
#ifndef GAME_SNAPSHOT_H
#define GAME_SNAPSHOT_H

#include "protocol/wire.h"

struct game;

/* Only at WAIT_COMMAND, within a count or not: any other wait keeps state on the C stack, and fails the wire. */
void snapshot_save(struct game *game, struct wire *wire);

/* Whatever the bytes, either the game is safe to run or this returns false. Even then, `rules` is set. */
bool snapshot_load(struct game *game, const void *bytes, size_t size);

#endif
