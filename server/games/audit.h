/* Checks a finished game: a fresh process must play its inputs, from its seed, to the same result. */
#ifndef SERVER_GAMES_AUDIT_H
#define SERVER_GAMES_AUDIT_H

#include "scores/results.h"
#include "server/games/fast_forward.h"

enum finding { FINDING_CONFIRMED, FINDING_MISMATCH, FINDING_NONE /* No process could be had. */ };

struct audit {
    struct claim claim;
    void (*done)(struct audit *audit, enum finding finding);

    struct outcome replayed; /* Once it is confirmed. */

    struct processes *processes;
    struct fast_forward forward;
    int crashes;
};

/* The caller sets `claim` and `done`, which may be called before this returns. */
void audit_start(struct audit *audit, struct processes *processes);
/* Stops it if it is running, and frees the claim. */
void audit_clear(struct audit *audit);

#endif
