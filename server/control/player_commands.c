#include "server/control/player_commands.h"

#include "server/control/command.h"
#include "server/core/log.h"
#include "server/players/player.h"
#include "server/server.h"
#include <string.h>

struct edit {
    struct account account; /* Its id is 0 if there is no such player. */
    unsigned role;
};

static bool find_player(struct command *command, struct database *database, const char *name)
{
    struct edit *edit = command->data;

    if (accounts_find_by_name(database, name, &edit->account))
        return true;
    command_fail(command, "there is no player \"%s\"", name);
    return false;
}

/* A player who is in memory is the truth, and must hear of the change. */
static struct player *player_here(const struct command *command)
{
    const struct edit *edit = command->data;

    return command->failed ? NULL : players_find(command->server->players, edit->account.id);
}

static void store_role(struct command *command, struct database *database)
{
    struct edit *edit = command->data;
    bool granted = strcmp(command->words[0], "grant") == 0;

    if (!find_player(command, database, command->words[2]))
        return;
    edit->account.roles = granted ? edit->account.roles | edit->role : edit->account.roles & ~edit->role;
    accounts_set_roles(database, edit->account.id, edit->account.roles);
    command_print(command, "%s is %s %s.", command->words[2], granted ? "now" : "not",
                  edit->role == ACCOUNT_WIZARD ? "a wizard" : "an author");
}

static void on_role_stored(struct command *command)
{
    struct player *player = player_here(command);

    if (player)
        player->account.roles = ((const struct edit *)command->data)->account.roles;
    command_finish(command);
}

void player_commands_set_role(struct command *command)
{
    struct edit *edit = command->data = allocate(sizeof *edit);
    const char *role = command->words[1];

    edit->role = strcmp(role, "wizard") == 0 ? ACCOUNT_WIZARD : strcmp(role, "author") == 0 ? ACCOUNT_AUTHOR : 0;
    if (edit->role) {
        command_store(command, TASK_WRITE, store_role, on_role_stored);
        return;
    }
    command_fail(command, "the roles are wizard and author, not \"%s\"", role);
    command_finish(command);
}
