/*
 * The recordings of finished games: an origin, the inputs, and the outcome that a replay of them showed. Those that
 * format 1 stored are read as they are until they have been converted.
 */
#ifndef SCORES_RECORDINGS_H
#define SCORES_RECORDINGS_H

#include "protocol/channel/outcome.h"
#include "scores/saves.h"

/* For a game that has just ended. Takes over its save's inputs. */
void recordings_create(struct database *database, int64_t game, const struct blob *origin);

bool recordings_exist(struct database *database, int64_t game);
/* The origin and the first inputs, or false if there are none. The caller zeroes `recording`, and frees it. */
bool recordings_load(struct database *database, int64_t game, struct recording *recording);
/* As saves_read_inputs(). */
enum inputs_read recordings_read_inputs(struct database *database, int64_t game, uint32_t offset, struct blob *inputs);

/* False if there is none to show. */
bool recordings_outcome(struct database *database, int64_t game, struct outcome *outcome);
/* Notes what a game's first replay showed, or NULL if it went astray. An outcome that is stored already stays. */
void recordings_set_outcome(struct database *database, int64_t game, const struct outcome *replayed);

/* The game keeps its score. False if it had no recording. */
bool recordings_delete(struct database *database, int64_t game);

/* Pieces of chores. Each returns whether there is more to do. */
bool recordings_pack_more(struct database *database, int64_t game, int64_t *next_byte);
bool recordings_convert_next(struct database *database, int64_t *last_game);
bool recordings_discard_some_pieces(struct database *database, int64_t game);

#endif
