/* Follows the monsters on the screen from one view to the next, to learn which of them are awake. */
#ifndef SERVER_MAP_SEEN_MONSTERS_H
#define SERVER_MAP_SEEN_MONSTERS_H

#include "protocol/view/view.h"

struct known_map;

enum { MOST_SEEN_MONSTERS = 64 };

/* What the player has yet to be told of one. A later value includes the earlier ones. */
enum monster_news { MONSTER_AS_BEFORE, MONSTER_CHANGED, MONSTER_BEGAN_TO_MOVE, MONSTER_APPEARED };

struct seen_monster {
    struct point at;
    char glyph;
    bool awake; /* It has been seen to move, or to fight. */
    enum monster_news unreported;
};

struct seen_monsters {
    int count;
    struct seen_monster list[MOST_SEEN_MONSTERS];

    /* Since the last update. */
    uint32_t named; /* A bit for each letter whose monster a message has spoken of. */
    bool hurt;
};

/* For every frame: blows are told at a --More--, before the view that shows who struck them. */
void seen_monsters_note_frame(struct seen_monsters *monsters, const struct view *view, unsigned events);

/*
 * `before` is the map as it was at the last update. Returns whether a monster has come into view, begun to move, or
 * come next to the hero.
 */
bool seen_monsters_update(struct seen_monsters *monsters, const struct known_map *before, const struct view *view);

/* NULL if there is none. */
const struct seen_monster *seen_monsters_at(const struct seen_monsters *monsters, struct point at);
const struct seen_monster *seen_monsters_awake_beside(const struct seen_monsters *monsters, struct point at);

#endif
