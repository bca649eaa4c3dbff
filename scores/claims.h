/* What a finished game says of itself, with the recording by which a replay can check that. */
#ifndef SCORES_CLAIMS_H
#define SCORES_CLAIMS_H

#include "protocol/channel/outcome.h"
#include "scores/saves.h"

struct claim {
    int64_t game, player;
    int contest;
    bool is_new; /* It has yet to be replayed for the first time. */
    struct recording recording;
    struct result result;
    int deepest;
    int64_t turns;
    bool wizard;
};

/* The last screen, the pack and the history do not count: a later release may word or sample them differently. */
bool claim_matches(const struct claim *claim, const struct outcome *replayed);
void claim_free(struct claim *claim);

/* Both see only games that have a recording and have not been removed. `claim` must start out zeroed. */
/* For showing a replay, so it finds no secret game. */
bool claim_find(struct database *database, int64_t game, struct claim *claim);
/* For checking every game: the first whose number is above `after`. */
bool claim_next(struct database *database, int64_t after, bool new_only, struct claim *claim);

#endif
