#include "server/control/delete_commands.h"

#include "protocol/text.h"
#include "scores/contests.h"
#include "scores/deletion.h"
#include "scores/recordings.h"
#include "scores/reports/catalog.h"
#include "scores/upkeep.h"
#include "server/base/memory.h"
#include "server/base/runtime.h"
#include "server/control/command.h"
#include "server/control/live_commands.h"
#include "server/control/player_commands.h"
#include "server/games/live_game.h"
#include "server/players/player.h"
#include <string.h>
#include <strings.h>

struct removal {
    struct command *command;
    struct account account; /* As it was before. */
    struct saved_game save;
    struct job step;
    struct upkeep upkeep;
    enum chore_kind next_chore;
    bool can_shrink;
};

static void free_space(struct command *command);

static void run_step(struct job *job, struct database *database)
{
    struct removal *removal = CONTAINER_OF(job, struct removal, step);

    removal->next_chore = upkeep_step(database, &removal->upkeep, job->lacks_room);
    removal->can_shrink = upkeep_can_shrink(database);
}

static void on_step(struct job *job)
{
    struct removal *removal = CONTAINER_OF(job, struct removal, step);
    struct command *command = removal->command;

    if (!job->succeeded || command_is_abandoned(command)) {
        command_print(command, "The server will give the space back later.");
        command_finish(command);
    } else if (removal->next_chore == CHORE_NONE || removal->next_chore > CHORE_SHRINK_FILE) {
        if (!removal->can_shrink)
            command_print(command, "New games will use the space. To make rogue.db itself smaller, stop the server and "
                                   "run `roguectl shrink`.");
        command_finish(command);
    } else {
        free_space(command);
    }
}

/* It does the chores itself, since the server that roguectl starts for one command does none in the background. */
static void free_space(struct command *command)
{
    struct removal *removal = command->data;

    if (command->failed) {
        command_finish(command);
        return;
    }
    removal->step = (struct job){.run = run_step, .done = on_step, .frees_space = true};
    db_writer_submit(command->control->storage->writer, &removal->step);
}

static void begin(struct command *command, void (*run)(struct job *, struct database *), void (*next)(struct command *))
{
    struct removal *removal = command->data = allocate(sizeof *removal);
    struct job *job = command_job(command, run, next);

    removal->command = command;
    job->frees_space = true;
    db_writer_submit(command->control->storage->writer, job);
}

static void delete_player(struct job *job, struct database *database)
{
    struct command *command = command_of(job);
    struct removal *removal = command->data;

    if (!player_commands_find(command, database, command->words[1], &removal->account))
        return;
    deletion_begin(database, removal->account.id, DELETION_TAKES_RECORDINGS);
    command_print(command, "%s is deleted, with their saved games and recordings. Their scores stay, under no name.",
                  command->words[1]);
}

/* They are brought into memory, so that a login which read the account before this change still meets it. */
static void on_player_deleted(struct command *command)
{
    const struct removal *removal = command->data;

    if (!command->failed && removal->account.id) {
        struct player *player = player_from_account(command->control->players, &removal->account);

        player_forget(player);
        live_commands_end_sessions(command->control, command->words[1], "The operator has deleted your account.");
        player_release(player);
    }
    command_publish(command, (struct server_event){.type = ON_SCORES_EDITED});
    free_space(command);
}

void delete_commands_player(struct command *command)
{
    begin(command, delete_player, on_player_deleted);
}

/* A name from an old score file may be no player's. */
static void remove_player(struct job *job, struct database *database)
{
    struct command *command = command_of(job);
    struct removal *removal = command->data;
    const char *name = command->words[1];
    int imported = deletion_remove_imported(database, name);

    if (imported > 0)
        command_print(command, "Removed %d imported score%s of that name.", imported, text_plural(imported));
    if (accounts_find_by_name(database, name, &removal->account)) {
        deletion_begin(database, removal->account.id, DELETION_TAKES_ALL);
        command_print(command, "%s is removed, with their scores, games, recordings and news.", name);
    } else if (imported == 0) {
        command_fail(command, "there is no player \"%s\"", name);
    }
}

void delete_commands_remove_player(struct command *command)
{
    begin(command, remove_player, on_player_deleted);
}

/* `kind` is "ranked", "numbered" or the name of a contest. NULL stands for any. */
static bool is_of_kind(const struct saved_game *save, const char *kind)
{
    const char *own = mode_is_contest(save->mode) ? save->contest.name : mode_name(save->mode);

    return save->id != 0 && (!kind || strcasecmp(kind, own) == 0);
}

static void delete_save(struct job *job, struct database *database)
{
    struct command *command = command_of(job);
    struct removal *removal = command->data;
    const char *name = command->words[1], *kind = command->word_count > 2 ? command->words[2] : NULL;
    bool is_mode = !kind || strcmp(kind, mode_name(MODE_RANKED)) == 0 || strcmp(kind, mode_name(MODE_NUMBERED)) == 0;
    int found = 0;

    if (!is_mode && !contests_find_by_name(database, kind, &(struct contest){0})) {
        command_fail(command, "a saved game is ranked or numbered, or has the name of its contest, not \"%s\"", kind);
        return;
    }
    if (!player_commands_find(command, database, command->words[1], &removal->account))
        return;
    for (int i = 0; i < COUNT_OF(removal->account.saves); i++)
        if (is_of_kind(&removal->account.saves[i], kind)) {
            removal->save = removal->account.saves[i];
            found++;
        }
    if (found > 1) {
        command_fail(command, "%s has %s saved games: add \"ranked\" or \"numbered\", or the name of a contest", name,
                     found == 2 ? "two" : "several");
    } else if (found == 0) {
        command_fail(command, "%s has no %s game in progress", name, kind ? kind : "saved");
    } else {
        saves_delete(database, removal->save.id);
        command_print(command, "The %s game that %s had in progress is deleted.", mode_name(removal->save.mode), name);
    }
}

static void forget_save(struct player *player, const struct removal *removal)
{
    int mode = removal->save.mode;
    struct live_game *game = live_game_of(player, mode);

    if (accounts_save(&player->account, mode).id != removal->save.id) /* They have begun another since. */
        return;
    accounts_put_save(&player->account, (struct saved_game){.mode = mode});
    if (game)
        live_game_discard(game, "The operator has deleted your game.");
}

static void on_save_deleted(struct command *command)
{
    const struct removal *removal = command->data;

    if (!command->failed) {
        struct player *player = player_from_account(command->control->players, &removal->account);

        forget_save(player, removal);
        player_release(player);
    }
    if (mode_is_contest(removal->save.mode))
        command_publish(command, (struct server_event){ON_CONTEST_EDITED, .contest = removal->save.mode});
    free_space(command);
}

void delete_commands_save(struct command *command)
{
    begin(command, delete_save, on_save_deleted);
}

static void delete_recording(struct job *job, struct database *database)
{
    struct command *command = command_of(job);
    long long game = 0; /* No game has that number. */
    struct score score = {.standing = STANDING_REMOVED};

    text_to_number(command->words[1], 1, INT64_MAX, &game);
    catalog_find_even_secret(database, game, &score);
    if (!recordings_exist(database, game)) {
        command_fail(command, "there is no recording of a game \"%s\"", command->words[1]);
    } else if (score.standing == STANDING_UNCONFIRMED) {
        command_fail(command, "game %lld needs its recording until it has been ranked, or taken off by remove-score",
                     game);
    } else {
        recordings_delete(database, game);
        command_print(command, "The recording of game %lld is deleted.", game);
    }
}

void delete_commands_recording(struct command *command)
{
    begin(command, delete_recording, free_space);
}
