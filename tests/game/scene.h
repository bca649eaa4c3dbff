/* A test's starting state: a wizard with many hit points, alone in one lit room, with no wandering monsters. */
#ifndef TESTS_GAME_SCENE_H
#define TESTS_GAME_SCENE_H

#include "tests/game/harness.h"

enum { SCENE_TOP = 5, SCENE_LEFT = 10, SCENE_HEIGHT = 9, SCENE_WIDTH = 30, SCENE_HIT_POINTS = 5000 };

/* The hero stands in the middle, at the prompt. The invariants are checked at every frame. Returns the game. */
struct game *scene_init(struct harness *harness);

/* Both are placed `columns` to the right of the hero. The monster is asleep, and too tough to die. */
struct monster *scene_monster(struct harness *harness, char species, int columns);
struct tile *scene_tile(struct harness *harness, int columns);

/* Puts a new item in the pack, and returns its letter. */
char scene_give(struct harness *harness, enum item_class class, int kind);

int scene_count_monsters(struct game *game);

#endif
