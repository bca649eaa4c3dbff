/* A whole game as bytes, so that resuming need not replay it from the start. */
#ifndef GAME_SNAPSHOT_H
#define GAME_SNAPSHOT_H

#include "protocol/wire.h"

struct game;

/* Only while the game waits for the first key of a command. Otherwise the wire fails. */
void snapshot_save(struct game *game, struct wire *wire);

/* Whatever the bytes, either the game is safe to run or this returns false. */
bool snapshot_load(struct game *game, const void *bytes, size_t size);

#endif
