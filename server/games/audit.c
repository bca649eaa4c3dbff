#include "server/games/audit.h"

#include "protocol/wire.h"
#include "server/games/games.h"

/* A process may be killed for reasons of its own, so a crash alone proves nothing. */
enum { MOST_CRASHES = 8 };

static void start_fast_forward(struct audit *audit)
{
    if (!fast_forward_start(&audit->forward, audit->processes))
        audit->done(audit, FINDING_NONE);
}

static void on_forwarded(struct fast_forward *forward, enum fast_forward_end end, struct wire *outcome)
{
    struct audit *audit = CONTAINER_OF(forward, struct audit, forward);

    if (end == FORWARD_FINISHED) {
        audit->replayed = (struct outcome){0};
        outcome_transfer(outcome, &audit->replayed);
    }
    fast_forward_cancel(forward);
    audit->crashes += end == FORWARD_CRASHED;
    if (end == FORWARD_CRASHED && audit->crashes < MOST_CRASHES)
        start_fast_forward(audit);
    else if (end == FORWARD_UNSTARTED)
        audit->done(audit, FINDING_NONE);
    else if (end == FORWARD_UNREADABLE || end == FORWARD_UNKNOWN_RULES)
        audit->done(audit, FINDING_UNREADABLE);
    else if (end == FORWARD_GONE)
        audit->done(audit, FINDING_GONE);
    else if (end == FORWARD_FINISHED && wire_finished(outcome) && claim_matches(&audit->claim, &audit->replayed))
        audit->done(audit, FINDING_CONFIRMED);
    else
        audit->done(audit, FINDING_MISMATCH);
}

void audit_start(struct audit *audit, struct games *games)
{
    audit->processes = games->processes;
    audit->forward = (struct fast_forward){.done = on_forwarded,
                                           .recording = &audit->claim.recording,
                                           .reader = games->storage->bulk_reader,
                                           .payer = audit->payer};
    audit->crashes = 0;
    start_fast_forward(audit);
}

void audit_clear(struct audit *audit)
{
    fast_forward_cancel(&audit->forward);
    claim_free(&audit->claim);
}
