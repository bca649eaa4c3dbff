#include "server/control/invite_command.h"

#include "server/base/memory.h"
#include "server/control/command.h"
#include "server/players/play_key.h"
#include "server/players/player.h"

struct invitation {
    const char *name; /* Empty if they are to choose their own. */
    char play_key[PLAY_KEY_SIZE];
    struct player *player;
    int64_t id;
    bool is_named;
};

static void release(void *data)
{
    const struct invitation *invitation = data;

    if (invitation->player)
        player_release(invitation->player);
}

/* The key is printed only once the player is on the disk. If the name has just been taken, they are a guest. */
static void name_player(struct job *job, struct database *database)
{
    struct command *command = command_of(job);
    struct invitation *invitation = command->data;
    char shown[NAME_SIZE];

    invitation->is_named = invitation->name[0] ? accounts_set_name(database, invitation->id, invitation->name) : false;
    accounts_display_name(invitation->id, invitation->is_named ? invitation->name : "", shown);
    command_print(command, "%s is invited. They press k in the lobby, and type this play key: %s", shown,
                  invitation->play_key);
}

static void on_named(struct command *command)
{
    const struct invitation *invitation = command->data;

    if (invitation->is_named)
        player_take_name(invitation->player, invitation->name);
    command_finish(command);
}

static void check_name(struct job *job, struct database *database)
{
    struct command *command = command_of(job);
    const struct invitation *invitation = command->data;

    if (accounts_find_by_name(database, invitation->name, &(struct account){0}))
        command_fail(command, "there is already a player \"%s\"; reset-key gives them a new key", invitation->name);
}

static void create_player(struct command *command)
{
    struct invitation *invitation = command->data;
    struct stored_key key = {.origin = ORIGIN_OPERATOR};

    if (!db_writer_has_room(command->control->storage->writer))
        command_fail(command, "the disk is not keeping up: try later");
    if (command->failed) {
        command_finish(command);
        return;
    }
    play_key_make(invitation->play_key, key.hash);
    invitation->player = player_new_guest(command->control->players, &key);
    invitation->id = invitation->player->account.id;
    db_writer_submit(command->control->storage->writer, command_job(command, name_player, on_named));
}

void invite_command_start(struct command *command)
{
    struct invitation *invitation = command->data = allocate(sizeof *invitation);
    const char *fault = command->word_count > 1 ? accounts_name_fault(command->words[1]) : NULL;

    invitation->name = command->word_count > 1 ? command->words[1] : "";
    command->release = release;
    if (fault)
        command_refuse(command, "%s", fault);
    else
        db_writer_submit(command->control->storage->writer, command_job(command, check_name, create_player));
}
