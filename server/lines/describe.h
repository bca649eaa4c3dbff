/* Puts the dungeon into words. */
#ifndef SERVER_LINES_DESCRIBE_H
#define SERVER_LINES_DESCRIBE_H

#include "server/lines/describe_monsters.h"

/* What the player has been told. */
struct described {
    struct status status;
    struct point hero;
    unsigned outlook; /* The ways on from there, or how well it was lit. */
    struct monster_tally monsters;
    bool hurt; /* Was hit since then, even if already healed. */
};

/* Tells only what has changed since last time. */
void describe_changes(struct described *described, struct known_map *map, const struct status *status,
                      struct transcript *out);

/* What is here, and what is known of the whole level. */
void describe_surroundings(const struct known_map *map, struct transcript *out);
void describe_level(const struct known_map *map, struct transcript *out);
/* Returns false, having told nothing, if none is known. */
bool describe_exits(const struct known_map *map, struct transcript *out);

void describe_hit_points(const struct status *status, struct transcript *out);
void describe_status(const struct status *status, struct transcript *out);

/* As much around the hero as fits in `width`. */
void describe_map(const struct known_map *map, int width, struct transcript *out);

/* The marks on a chart, such as detected food. */
void describe_chart(const struct view *view, struct transcript *out);

#endif
