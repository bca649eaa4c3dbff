#include "server/control/player_commands.h"

#include "scores/bots.h"
#include "server/base/memory.h"
#include "server/control/command.h"
#include "server/control/live_commands.h"
#include "server/pages/visit.h"
#include "server/players/player.h"
#include "server/players/reserved_names.h"
#include <string.h>
#include <time.h>

struct edit {
    const char *name;
    struct account account;
    unsigned role;
    bool granted;
};

static struct edit *begin(struct command *command, const char *name)
{
    struct edit *edit = command->data = allocate(sizeof *edit);

    edit->name = name;
    return edit;
}

bool player_commands_find(struct command *command, struct database *database, const char *name, struct account *account)
{
    bool found = accounts_find_by_name(database, name, account);

    if (!found)
        command_fail(command, "there is no player \"%s\"", name);
    return found;
}

static bool find_player(struct command *command, struct database *database)
{
    struct edit *edit = command->data;

    return player_commands_find(command, database, edit->name, &edit->account);
}

/* Brings the player into memory, so that a login which read the account before this change still meets it. */
static struct player *player_here(const struct command *command)
{
    const struct edit *edit = command->data;
    struct player *player;

    if (command->failed)
        return NULL;
    player = player_from_account(command->control->players, &edit->account);
    player_release(player); /* They linger. */
    return player;
}

static void store_role(struct job *job, struct database *database)
{
    struct command *command = command_of(job);
    struct edit *edit = command->data;

    if (!find_player(command, database))
        return;
    if (edit->granted && edit->role & (ACCOUNT_WIZARD | ACCOUNT_AUTHOR) && !edit->account.is_local &&
        reserved_names_include(edit->name)) {
        command_fail(command,
                     "%s is no user of this machine, and before 0.2.0 anyone could claim that name."
                     " If you know who it is, rename them, grant the role, and rename them back",
                     edit->name);
        return;
    }
    edit->account.roles = edit->granted ? edit->account.roles | edit->role : edit->account.roles & ~edit->role;
    accounts_set_roles(database, edit->account.id, edit->account.roles);
    command_print(command, "%s is %s %s.", edit->name, edit->granted ? "now" : "not",
                  edit->role == ACCOUNT_WIZARD   ? "a wizard"
                  : edit->role == ACCOUNT_AUTHOR ? "an author"
                  : edit->role == ACCOUNT_MUTED  ? "muted"
                                                 : "banned");
}

static void on_role_stored(struct command *command)
{
    const struct edit *edit = command->data;
    struct player *player = player_here(command);

    if (player)
        player->account.roles = edit->account.roles;
    if (player && player->account.roles & ACCOUNT_BANNED)
        live_commands_end_sessions(command->control, edit->name, "You are banned from this server.");
    command_finish(command);
}

static void store_bot(struct job *job, struct database *database)
{
    struct command *command = command_of(job);
    struct edit *edit = command->data;
    bool has_more;

    if (!find_player(command, database))
        return;
    has_more = bots_declare(database, edit->account.id, edit->granted);
    accounts_find_by_id(database, edit->account.id, &edit->account);
    if (edit->granted)
        command_print(command, "%s is now a bot. Their games go on the bots' board.", edit->name);
    else
        command_print(command, "%s is not a bot. Only games that a bot's hello played stay on the bots' board.",
                      edit->name);
    if (has_more)
        command_print(command, "They have many games, which the server moves in the background while it runs.");
}

static void on_bot_stored(struct command *command)
{
    command_publish(command, (struct server_event){.type = ON_SCORES_EDITED});
    on_role_stored(command);
}

void player_commands_grant_or_revoke(struct command *command)
{
    struct edit *edit = begin(command, command->words[2]);
    const char *role = command->words[1];

    edit->granted = strcmp(command->words[0], "grant") == 0;
    edit->role = strcmp(role, "wizard") == 0 ? ACCOUNT_WIZARD : strcmp(role, "author") == 0 ? ACCOUNT_AUTHOR : 0;
    if (edit->role)
        db_writer_submit(command->control->storage->writer, command_job(command, store_role, on_role_stored));
    else if (strcmp(role, "bot") == 0)
        db_writer_submit(command->control->storage->writer, command_job(command, store_bot, on_bot_stored));
    else
        command_refuse(command, "the roles are bot, wizard and author, not \"%s\"", role);
}

void player_commands_print_role(struct command *command, struct database *database, enum account_role role)
{
    struct account account = {0};

    while (accounts_next_with_role(database, role, account.id, &account))
        command_print(command, "%s", accounts_display_name(account.id, account.name, (char[NAME_SIZE]){0}));
}

static void print_bots(struct job *job, struct database *database)
{
    player_commands_print_role(command_of(job), database, ACCOUNT_BOT);
}

void player_commands_list_bots(struct command *command)
{
    db_reader_submit(command->control->storage->bulk_reader, command_job(command, print_bots, NULL));
}

static void store_ban_alone(struct job *job, struct database *database)
{
    struct command *command = command_of(job);
    struct edit *edit = command->data;

    edit->account.id = accounts_ban(database, edit->name);
    if (edit->account.id)
        command_print(command, "%s is now banned.", edit->name);
    else
        command_fail(command, "there is no player \"%s\"", edit->name);
}

static void on_ban_stored_alone(struct command *command)
{
    const struct edit *edit = command->data;
    struct player *player = players_find(command->control->players, edit->account.id);

    if (player) {
        player->account.roles |= ACCOUNT_BANNED;
        live_commands_end_sessions(command->control, edit->name, "You are banned from this server.");
    }
    command_finish(command);
}

/* The damage may be in their games or keys, which a ban can do without. */
static void ban_alone(struct command *command)
{
    db_writer_submit(command->control->storage->writer, command_job(command, store_ban_alone, on_ban_stored_alone));
}

void player_commands_set_banned(struct command *command, bool banned)
{
    struct edit *edit = begin(command, command->words[1]);

    command->on_damage = banned ? ban_alone : NULL;
    edit->granted = banned;
    edit->role = ACCOUNT_BANNED;
    db_writer_submit(command->control->storage->writer, command_job(command, store_role, on_role_stored));
}

void player_commands_mute_or_unmute(struct command *command)
{
    struct edit *edit = begin(command, command->words[1]);

    edit->granted = strcmp(command->words[0], "mute") == 0;
    edit->role = ACCOUNT_MUTED;
    db_writer_submit(command->control->storage->writer, command_job(command, store_role, on_role_stored));
}

static void store_name(struct job *job, struct database *database)
{
    struct command *command = command_of(job);
    struct edit *edit = command->data;

    if (!find_player(command, database))
        return;
    if (accounts_set_name(database, edit->account.id, command->words[2]))
        command_print(command, "%s is now %s.", edit->name, command->words[2]);
    else
        command_fail(command, "someone else has the name \"%s\"", command->words[2]);
}

static void on_name_stored(struct command *command)
{
    struct player *player = player_here(command);

    if (player)
        player_take_name(player, command->words[2]);
    command_finish(command);
}

void player_commands_rename(struct command *command)
{
    const char *fault = accounts_name_fault(command->words[2]);

    begin(command, command->words[1]);
    if (fault)
        command_refuse(command, "%s", fault);
    else
        db_writer_submit(command->control->storage->writer, command_job(command, store_name, on_name_stored));
}

/* A thief may hold any key, or the password, so all of them go. */
static void store_reset(struct job *job, struct database *database)
{
    struct command *command = command_of(job);
    struct edit *edit = command->data;
    struct stored_key key = {.origin = ORIGIN_OPERATOR, .created = time(NULL)};
    char play_key[PLAY_KEY_SIZE];

    if (!find_player(command, database))
        return;
    play_key_make(play_key, key.hash);
    keys_revoke_all(database, edit->account.id, key.created);
    keys_add(database, edit->account.id, &key, NULL);
    accounts_set_password(database, edit->account.id, "", 0);
    command_print(command, "Their other keys and any password are gone. New play key for %s: %s", edit->name, play_key);
    accounts_find_by_id(database, edit->account.id, &edit->account);
}

static void on_reset_stored(struct command *command)
{
    const struct edit *edit = command->data;
    struct player *player = player_here(command);

    if (player) {
        player_update_credentials(player, &edit->account);
        visits_end_revoked(player, "The operator has replaced your play key.");
    }
    command_finish(command);
}

void player_commands_reset(struct command *command)
{
    begin(command, command->words[1]);
    db_writer_submit(command->control->storage->writer, command_job(command, store_reset, on_reset_stored));
}
