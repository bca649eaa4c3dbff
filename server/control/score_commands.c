#include "server/control/score_commands.h"

#include "protocol/text.h"
#include "scores/classic.h"
#include "scores/rankings.h"
#include "server/control/command.h"
#include "server/core/log.h"
#include "server/games/audit.h"
#include "server/server.h"
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { PROGRESS_INTERVAL = 100 };

struct verification {
    struct command *command;
    struct audit audit;
    int64_t last_game, replayed, mismatches;
    bool must_judge, confirmed; /* The last game. */
};

static void print_table(struct command *command, struct database *database)
{
    const struct table_rules *rules = command->data;
    char text[SCORE_LINE_SIZE];
    struct table table;

    rankings_top(database, *rules, &table);
    rankings_title(*rules, text);
    command_print(command, "%s\n%s", text, SCORE_COLUMN_HEADS);
    for (int i = 0; i < table.count; i++) {
        rankings_format(&table, i, text);
        if (command->word_count > 1)
            text_append(text, sizeof text, " [game %" PRId64 "]", table.lines[i].game);
        command_print(command, "%s", text);
    }
}

void score_commands_print(struct command *command)
{
    struct table_rules *rules = command->data = allocate(sizeof *rules);

    *rules = (struct table_rules){command->server->settings.table_length, command->server->settings.top_players};
    if (command->word_count > 1 && strcmp(command->words[1], "--numbers") != 0)
        command_refuse(command, "usage: roguectl scores [--numbers]");
    else
        command_store(command, TASK_READ, print_table, NULL);
}

static void import(struct command *command, struct database *database)
{
    const struct classic_file *file = command->data;
    int added = classic_import(database, file);

    command_print(command, "Imported %d score%s; %d already here.", added, added == 1 ? "" : "s", file->count - added);
}

void score_commands_import(struct command *command)
{
    const char *fault =
        classic_parse(command->file.bytes, command->file.size, command->data = allocate(sizeof(struct classic_file)));

    if (fault)
        command_refuse(command, "%s: %s", command->words[1], fault);
    else
        command_store(command, TASK_WRITE, import, NULL);
}

static void remove_game(struct command *command, struct database *database)
{
    char *end;
    long long game = strtoll(command->words[1], &end, 10);

    if (*end == '\0' && results_remove(database, game))
        command_print(command, "Game %lld is removed.", game);
    else
        command_fail(command, "there is no game \"%s\"; `scores --numbers` shows the numbers", command->words[1]);
}

void score_commands_remove(struct command *command)
{
    command_store(command, TASK_WRITE, remove_game, NULL);
}

static void fetch_claim(struct command *command, struct database *database)
{
    struct verification *verification = command->data;
    struct claim *claim = &verification->audit.claim;

    if (verification->must_judge)
        results_judge(database, verification->last_game, verification->confirmed);
    while (results_next_claim(database, verification->last_game, false, claim) && claim->removed) {
        verification->last_game = claim->game;
        claim_free(claim);
    }
    if (database_failed(database))
        claim_free(claim);
}

static void conclude(struct command *command)
{
    struct verification *verification = command->data;

    if (verification->audit.claim.game != 0)
        command_fail(command, "stopped before the last game");
    command_print(command, "Replayed %" PRId64 " games: %" PRId64 " confirmed, %" PRId64 " not.",
                  verification->replayed, verification->replayed - verification->mismatches, verification->mismatches);
    audit_clear(&verification->audit);
    command_finish(command);
}

static void audit_claim(struct command *command)
{
    struct verification *verification = command->data;

    if (verification->audit.claim.game == 0 || command_is_abandoned(command))
        conclude(command);
    else
        audit_start(&verification->audit, command->server);
}

static void on_audited(struct audit *audit, enum finding finding)
{
    struct verification *verification = CONTAINER_OF(audit, struct verification, audit);
    struct command *command = verification->command;

    if (finding == FINDING_NONE) {
        command_fail(command, "no game process could be started");
        conclude(command);
        return;
    }
    verification->last_game = audit->claim.game;
    verification->must_judge = audit->claim.unconfirmed;
    verification->confirmed = finding == FINDING_CONFIRMED;
    verification->mismatches += !verification->confirmed;
    if (!verification->confirmed)
        command_fail(command, "game %" PRId64 " does not replay to its score", audit->claim.game);
    if (++verification->replayed % PROGRESS_INTERVAL == 0)
        command_progress(command, "%" PRId64 " games replayed", verification->replayed);
    audit_clear(audit);
    command_store(command, verification->must_judge ? TASK_WRITE : TASK_READ, fetch_claim, audit_claim);
}

void score_commands_verify(struct command *command)
{
    struct verification *verification = command->data = allocate(sizeof *verification);

    verification->command = command;
    verification->audit.done = on_audited;
    command_store(command, TASK_READ, fetch_claim, audit_claim);
}
