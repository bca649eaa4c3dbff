#include "server/control/verify_command.h"

#include "server/base/memory.h"
#include "server/control/command.h"
#include "server/games/verifier.h"
#include <inttypes.h>

/* Sending progress is also how the server notices that roguectl has gone. */
enum { PROGRESS_INTERVAL = 100 };

struct verification {
    struct review review;
    struct command *command;
    int64_t confirmed, mismatches;
};

static bool take_finding(struct review *review, int64_t game, bool confirmed)
{
    struct verification *verification = CONTAINER_OF(review, struct verification, review);
    struct command *command = verification->command;
    int64_t replayed;

    verification->confirmed += confirmed;
    verification->mismatches += !confirmed;
    replayed = verification->confirmed + verification->mismatches;
    if (!confirmed)
        command_fail(command, "game %" PRId64 " does not replay to its score", game);
    if (replayed % PROGRESS_INTERVAL == 0)
        command_progress(command, "%" PRId64 " games replayed", replayed);
    command_send(command);
    return !command_is_abandoned(command);
}

static void conclude(struct review *review, const char *fault)
{
    const struct verification *verification = CONTAINER_OF(review, struct verification, review);
    struct command *command = verification->command;

    if (fault)
        command_fail(command, "stopped before the last game: %s", fault);
    command_print(command, "Replayed %" PRId64 " games: %" PRId64 " confirmed, %" PRId64 " not.",
                  verification->confirmed + verification->mismatches, verification->confirmed,
                  verification->mismatches);
    command_finish(command);
}

void verify_command_start(struct command *command)
{
    struct verification *verification = command->data = allocate(sizeof *verification);

    *verification = (struct verification){{take_finding, conclude}, .command = command};
    verifier_review(command->control->games, &verification->review);
}
