/* Puts the dungeon into words. */
#ifndef SERVER_LINES_NARRATOR_H
#define SERVER_LINES_NARRATOR_H

#include "server/lines/transcript.h"
#include "server/map/known_map.h"

/* What the player has been told. */
struct narrator {
    struct status status;
    struct point hero;
    uint32_t monsters; /* A digest of which were where. */
    bool hurt;         /* Since then, though healing may have made up for it. */
};

/* Tells only what has changed since last time. */
void narrator_tell_news(struct narrator *narrator, struct known_map *known_map, const struct status *status,
                        struct transcript *said);

/* What is here, and what is known of the whole level. */
void narrator_look(const struct known_map *known_map, struct transcript *said);
void narrator_survey(const struct known_map *known_map, struct transcript *said);

void narrator_tell_status(const struct status *status, struct transcript *said);

/* As much around the hero as fits in `width`. */
void narrator_print_map(const struct known_map *known_map, int width, struct transcript *said);

/* The marks on a chart, such as detected food. */
void narrator_tell_chart(const struct view *view, struct transcript *said);

#endif
