#include "server/games/audit.h"

#include <string.h>

/* A process may be killed for reasons of its own, so a crash alone proves nothing. */
enum { MOST_CRASHES = 8 };

static void play_back(struct audit *audit)
{
    if (!replay_start(&audit->replay, audit->server))
        audit->done(audit, FINDING_NONE);
}

static void on_replayed(struct replay *replay, enum replay_end end, struct wire *outcome)
{
    struct audit *audit = CONTAINER_OF(replay, struct audit, replay);
    const struct blob *claimed = &audit->claim.outcome;

    replay_cancel(replay);
    if (end == REPLAY_CRASHED && ++audit->crashes < MOST_CRASHES)
        play_back(audit);
    else if (end == REPLAY_UNSTARTED)
        audit->done(audit, FINDING_NONE);
    else if (end == REPLAY_FINISHED && claimed->size > 0 && outcome->size == claimed->size &&
             memcmp(outcome->in, claimed->bytes, claimed->size) == 0)
        audit->done(audit, FINDING_CONFIRMED);
    else
        audit->done(audit, FINDING_MISMATCH);
}

void audit_start(struct audit *audit, struct server *server)
{
    audit->server = server;
    audit->replay = (struct replay){.done = on_replayed, .recording = &audit->claim.recording};
    audit->crashes = 0;
    play_back(audit);
}

void audit_clear(struct audit *audit)
{
    replay_cancel(&audit->replay);
    claim_free(&audit->claim);
}
