#include "server/control/operations.h"

#include "server/control/backup_command.h"
#include "server/control/ban_commands.h"
#include "server/control/command.h"
#include "server/control/contest_commands.h"
#include "server/control/delete_commands.h"
#include "server/control/export_commands.h"
#include "server/control/invite_command.h"
#include "server/control/live_commands.h"
#include "server/control/player_commands.h"
#include "server/control/score_commands.h"
#include "server/control/verify_command.h"
#include <string.h>

const struct operation operations[] = {
    {"status", "", "Say how the server is doing.", 0, 0, NEEDS_SERVER, live_commands_status},
    {"who", "", "List who is connected.", 0, 0, NEEDS_SERVER, live_commands_who},
    {"notice", "TEXT", "Show a line to everyone who is connected.", 1, COMMAND_MOST_WORDS - 1, NEEDS_SERVER,
     live_commands_notice},
    {"kick", "NAME|RANGE", "Disconnect a player, or an address or range.", 1, 1, NEEDS_SERVER, live_commands_kick},
    {"ban", "NAME|RANGE", "Disconnect them, and keep them out.", 1, 1, NEEDS_DATA, ban_commands_ban},
    {"unban", "NAME|RANGE", "Lift a ban.", 1, 1, NEEDS_DATA, ban_commands_unban},
    {"bans", "", "List the bans.", 0, 0, NEEDS_DATA, ban_commands_list},
    {"mute", "NAME", "Stop a player from talking, in any game.", 1, 1, NEEDS_DATA, player_commands_mute_or_unmute},
    {"unmute", "NAME", "Let them talk again.", 1, 1, NEEDS_DATA, player_commands_mute_or_unmute},
    {"grant", "wizard|author|bot NAME", "Give a player a role. A bot's games leave people's boards.", 2, 2, NEEDS_DATA,
     player_commands_grant_or_revoke},
    {"revoke", "wizard|author|bot NAME", "Take a role away.", 2, 2, NEEDS_DATA, player_commands_grant_or_revoke},
    {"bots", "", "List the players who are bots.", 0, 0, NEEDS_DATA, player_commands_list_bots},
    {"rename", "NAME NEW-NAME", "Rename a player.", 2, 2, NEEDS_DATA, player_commands_rename},
    {"reset-key", "NAME", "Revoke a player's keys and password, and print a new key.", 1, 1, NEEDS_DATA,
     player_commands_reset},
    {"reset-password", "NAME", "The same.", 1, 1, NEEDS_DATA, player_commands_reset},
    {"invite", "[NAME]", "Make a new player, and print their play key.", 0, 1, NEEDS_DATA, invite_command_start},
    {"remove-player", "NAME", "Delete a player, and take their scores off every page, feed and export.", 1, 1,
     NEEDS_DATA, delete_commands_remove_player},
    {"delete-player", "NAME", "Delete a player, with their saved games and recordings.", 1, 1, NEEDS_DATA,
     delete_commands_player},
    {"delete-save", "NAME [ranked|numbered|CONTEST]", "Delete a player's game in progress.", 1, 2, NEEDS_DATA,
     delete_commands_save},
    {"scores", "[--bots] [--numbers]", "Print the top scores, of people or of bots, perhaps with each game's number.",
     0, 2, NEEDS_DATA, score_commands_print},
    {"import-scores", "FILE", "Add the scores in a Rogue 5.4.4 score file.", 1, 1, NEEDS_FILE, score_commands_import},
    {"remove-score", "GAME", "Take a finished game off every list.", 1, 1, NEEDS_DATA, score_commands_remove},
    {"delete-recording", "GAME", "Delete a finished game's recording, and keep its score.", 1, 1, NEEDS_DATA,
     delete_commands_recording},
    {"contest", "create " CONTEST_CREATE_ARGUMENTS,
     "Hold a contest. A TIME is ISO 8601, now, or such as +90m. The usual is the same dungeon, and one try.", 1,
     COMMAND_MOST_WORDS - 1, NEEDS_DATA, contest_commands_start},
    {"contest", "list | invite NAME PLAYER... | cancel NAME | results NAME",
     "List the contests, let players into one, call one off, or print its table as CSV.", 1, COMMAND_MOST_WORDS - 1,
     NEEDS_DATA, contest_commands_start},
    {"export", "xlogfile|csv|json", "Print every finished game.", 1, 1, NEEDS_DATA, export_commands_start},
    {"verify", "", "Replay every finished game against its score.", 0, 0, NEEDS_DATA, verify_command_start},
    {"commit", "", NULL, 0, 0, NEEDS_DATA, backup_command_commit},
    {0},
};

const struct operation *operations_find(const char *name)
{
    for (const struct operation *operation = operations; operation->name; operation++)
        if (strcmp(operation->name, name) == 0)
            return operation;
    return NULL;
}

static void start(struct command *command)
{
    const struct operation *operation = operations_find(command->words[0]);

    if (operation && command->word_count > operation->fewest && command->word_count <= operation->most + 1) {
        operation->start(command);
    } else {
        command_refuse(command, "the running server does not know that command: restart it after an upgrade");
    }
}

void operations_accept(struct control *control, int socket)
{
    command_accept(control, socket, start);
}
