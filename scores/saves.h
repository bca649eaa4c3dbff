/* Games in progress: an origin, a stream of inputs, and now and then a snapshot. */
#ifndef SCORES_SAVES_H
#define SCORES_SAVES_H

#include "scores/database.h"

/* A place in a game's stream of inputs. */
struct mark {
    uint32_t inputs, bytes;
};

/* Enough to play a game again, finished or not. */
struct recording {
    struct blob origin;
    struct blob snapshot; /* Empty to start from the origin. */
    struct mark start;    /* Of the snapshot. */
    struct blob inputs;   /* From there on. */
};
void recording_free(struct recording *recording);

int64_t saves_last_id(struct database *database);
void saves_create(struct database *database, int64_t id, int64_t player, bool numbered, const uint8_t *origin,
                  size_t size, int64_t started);

/* These do nothing for a game that is no longer in progress. */
void saves_add_inputs(struct database *database, int64_t id, uint32_t start, const uint8_t *bytes, size_t size);
void saves_set_snapshot(struct database *database, int64_t id, struct mark mark, const uint8_t *bytes, size_t size);
void saves_set_dropped(struct database *database, int64_t id, int64_t when);

/* For a start after a crash, which dropped every line. */
void saves_drop_open(struct database *database, int64_t now);

/* False if there is no such game. Either way the caller frees `recording`, which must start out zeroed. */
bool saves_load(struct database *database, int64_t id, bool use_snapshot, struct recording *recording);

/* Forgets every input from byte `end` on. If the player had `seen` what came of any, the game loses its rank. */
void saves_rewind(struct database *database, int64_t id, uint32_t end, bool seen);

#endif
