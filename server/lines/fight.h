/* Blow after blow at one monster. Rogue's own command for that hides every blow, and why it stopped. */
#ifndef SERVER_LINES_FIGHT_H
#define SERVER_LINES_FIGHT_H

#include "server/lines/transcript.h"
#include "server/map/walk.h"

struct fight {
    char glyph;         /* Of the monster, when the fight began. */
    int64_t worst_loss; /* Of hit points, in one turn. */
};

/* After each blow. If not, it says why, unless the game has. */
bool fight_goes_on(struct fight *fight, const struct walk *walk, const struct known_map *map,
                   const struct status *status, struct transcript *out);

#endif
