/* Checks a finished game: a fresh process must play its inputs, from its seed, to the same result. */
#ifndef SERVER_GAMES_AUDIT_H
#define SERVER_GAMES_AUDIT_H

#include "scores/claims.h"
#include "server/games/fast_forward.h"

struct games;

enum finding {
    FINDING_CONFIRMED,
    FINDING_MISMATCH,
    FINDING_NONE,       /* No process could be had. */
    FINDING_UNREADABLE, /* Part of the recording. */
    FINDING_GONE,       /* The recording was deleted meanwhile. */
};

struct audit {
    struct claim claim;
    void (*done)(struct audit *audit, enum finding finding);
    struct address *payer; /* Optional: who is charged for the processor time. */

    struct outcome replayed; /* Once it is confirmed. */

    struct processes *processes;
    struct fast_forward forward;
    int crashes;
};

/* The caller sets `claim` and `done`, which may be called before this returns. */
void audit_start(struct audit *audit, struct games *games);
/* Stops it if it is running, and frees the claim. */
void audit_clear(struct audit *audit);

#endif
