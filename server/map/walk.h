/* Why a walk, or any other command of many turns, stops. The caller chooses the keys, and the words if it needs any. */
#ifndef SERVER_MAP_WALK_H
#define SERVER_MAP_WALK_H

#include "server/map/known_map.h"

/* How things stood when the last key was sent. */
struct walk {
    int keys;                    /* Sent so far. */
    const struct direction *way; /* NULL if the last was not a step. */
    struct point from;
    struct status status;
    unsigned news;
    bool had_message; /* The caller sets this when the game has said something since. */
};

struct walk_stop {
    enum {
        STOP_NONE,
        STOP_MESSAGE,
        STOP_DID_NOT_MOVE,
        STOP_DISPLACED,      /* By confusion, or a teleport. */
        STOP_MONSTER_BESIDE, /* One that is awake. */
        STOP_MONSTER_AHEAD,  /* The next step would end beside one that is awake. */
        STOP_IN_THE_WAY,     /* A monster or a trap. */
        STOP_HURT,
        STOP_NEWS, /* See `news` in struct known_map. */
    } reason;
    char glyph; /* Of the monster or the trap, where the reason has one. */
};

void walk_note_key(struct walk *walk, int key, const struct known_map *map, const struct status *status);

/* Ask once the game has answered a key and the map is up to date. */
struct walk_stop walk_stop_after_key(const struct walk *walk, const struct known_map *map, const struct status *status);

/* A first step may be taken beside a monster, so that the hero can flee a step at a time. */
struct walk_stop walk_stop_before_step(const struct walk *walk, const struct known_map *map,
                                       const struct direction *way);

/* For a command that is no way to flee, and so should not even begin. */
struct walk_stop walk_stop_for_monster(const struct known_map *map);

#endif
