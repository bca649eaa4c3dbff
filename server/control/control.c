#include "server/control/control.h"

#include "server/control/command.h"
#include "server/control/player_commands.h"
#include "server/control/score_commands.h"
#include <string.h>

const struct operation operations[] = {
    {"scores", "", "Print the table of top scores.", 0, 0, NEEDS_DATA, score_commands_print},
    {"import-scores", "FILE", "Add the scores in a Rogue 5.4.4 score file.", 1, 1, NEEDS_FILE, score_commands_import},
    {"verify", "", "Replay every finished game against its score.", 0, 0, NEEDS_DATA, score_commands_verify},
    {"grant", "wizard|author NAME", "Give a player a role.", 2, 2, NEEDS_DATA, player_commands_set_role},
    {"revoke", "wizard|author NAME", "Take a role away.", 2, 2, NEEDS_DATA, player_commands_set_role},
    {0},
};

const struct operation *control_find(const char *name)
{
    for (const struct operation *operation = operations; operation->name; operation++)
        if (strcmp(operation->name, name) == 0)
            return operation;
    return NULL;
}

static void start(struct command *command)
{
    const struct operation *operation = control_find(command->words[0]);

    if (operation && command->word_count > operation->fewest && command->word_count <= operation->most + 1) {
        operation->start(command);
        return;
    }
    command_fail(command, "the running server does not know that command: restart it after an upgrade");
    command_finish(command);
}

void control_accept(struct server *server, int socket)
{
    command_accept(server, socket, start);
}
