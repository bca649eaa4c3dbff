#include "server/control/ban_commands.h"

#include "scores/bans.h"
#include "server/base/memory.h"
#include "server/base/peer.h"
#include "server/control/command.h"
#include "server/control/live_commands.h"
#include "server/control/player_commands.h"
#include "server/net/address.h"
#include <stdlib.h>
#include <string.h>

struct ban {
    char range[RANGE_TEXT_SIZE];
    bool imposed;
    char *all; /* As they stand afterwards. */
};

static void release_ban(void *ban)
{
    free(((struct ban *)ban)->all);
}

static void store_ban(struct job *job, struct database *database)
{
    struct command *command = command_of(job);
    struct ban *ban = command->data;
    bool changed = bans_set(database, ban->range, ban->imposed);

    if (changed || ban->imposed)
        command_print(command, "%s is %s banned.", ban->range, ban->imposed ? "now" : "no longer");
    else
        command_fail(command, "%s is not among the bans; `bans` lists them", ban->range);
    free(ban->all);
    ban->all = bans_list(database);
}

static void on_ban_stored(struct command *command)
{
    struct ban *ban = command->data;

    if (ban->all)
        addresses_set_bans(command->control->addresses, ban->all);
    if (ban->imposed)
        live_commands_end_sessions(command->control, ban->range, "Your address is banned from this server.");
    command_finish(command);
}

static void ban_for_now(struct command *command)
{
    struct ban *ban = command->data;

    free(ban->all);
    ban->all = NULL;
    addresses_add_bans(command->control->addresses, ban->range);
    command_print(command, "%s is banned, but only until the server stops: the database is damaged.", ban->range);
    on_ban_stored(command);
}

static void set_banned(struct command *command, bool banned)
{
    const char *whom = command->words[1];
    struct range range;

    if (range_parse_client(whom, &range)) {
        struct ban *ban = command->data = allocate(sizeof *ban);

        command->release = release_ban;
        command->on_damage = banned ? ban_for_now : NULL;
        ban->imposed = banned;
        range_format(&range, ban->range);
        db_writer_submit(command->control->storage->writer, command_job(command, store_ban, on_ban_stored));
    } else if (strpbrk(whom, ".:/")) {
        command_refuse(command, "\"%s\" is not an address or a range, such as 192.0.2.0/24", whom);
    } else {
        player_commands_set_banned(command, banned);
    }
}

void ban_commands_ban(struct command *command)
{
    set_banned(command, true);
}

void ban_commands_unban(struct command *command)
{
    set_banned(command, false);
}

static void list_bans(struct job *job, struct database *database)
{
    struct command *command = command_of(job);
    char *list = bans_list(database), *rest = list;

    while (rest && *rest)
        command_print(command, "%s", strsep(&rest, " "));
    free(list);
    player_commands_print_role(command, database, ACCOUNT_BANNED);
}

void ban_commands_list(struct command *command)
{
    db_reader_submit(command->control->storage->bulk_reader, command_job(command, list_bans, NULL));
}
