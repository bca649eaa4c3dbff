/* Finished games. Each is stored at once, as a claim, and ranked when a replay has confirmed it. */
#ifndef SCORES_RESULTS_H
#define SCORES_RESULTS_H

#include "protocol/channel/outcome.h"
#include "scores/saves.h"

/* Stored as numbers, which the schema's indexes name too. */
enum standing {
    STANDING_UNCONFIRMED,
    STANDING_RANKED,
    STANDING_NUMBERED,
    STANDING_WIZARD,
    STANDING_REWOUND,
    STANDING_MISMATCH,
    STANDING_REMOVED, /* By the operator: it is kept, and shown nowhere. */
};

/* Turns a game in progress into a finished one, and returns its number. Doing it twice is harmless. */
int64_t results_finish(struct database *database, int64_t save, const struct outcome *outcome, int64_t now);

/* A finished game, as far as a replay must agree with it. */
struct claim {
    int64_t game, player;
    bool unconfirmed;
    struct recording recording;
    struct result result;
    int deepest;
    int64_t turns;
    bool wizard;
};
/* The last screen, the pack and the history do not count: a later release may word or sample them differently. */
bool claim_matches(const struct claim *claim, const struct outcome *replayed);
void claim_free(struct claim *claim);

/* These see only games that have a recording and have not been removed. `claim` must start out zeroed. */
bool results_find_claim(struct database *database, int64_t game, struct claim *claim);
bool results_next_claim(struct database *database, int64_t after, bool unconfirmed_only, struct claim *claim);

/* Settles a game that is unconfirmed, and leaves any other alone. */
void results_judge(struct database *database, int64_t game, bool confirmed);
/* Likewise, and from now on what is shown of the game is what its replay showed. */
void results_confirm(struct database *database, int64_t game, const struct outcome *replayed);

/* False if there is no such game to remove. */
bool results_remove(struct database *database, int64_t game);

#endif
