/* The operator's commands for stored players. Some serve two commands, and go by the name given. */
#ifndef SERVER_CONTROL_PLAYER_COMMANDS_H
#define SERVER_CONTROL_PLAYER_COMMANDS_H

#include "scores/accounts.h"

struct command;

void player_commands_grant_or_revoke(struct command *command);
void player_commands_set_banned(struct command *command, bool banned);
void player_commands_mute_or_unmute(struct command *command);
void player_commands_list_bots(struct command *command);
void player_commands_rename(struct command *command);
void player_commands_reset(struct command *command);

/* Within a job: fails the command if no player has that name. */
bool player_commands_find(struct command *command, struct database *database, const char *name,
                          struct account *account);

/* Within a job: names each player who has the role. */
void player_commands_print_role(struct command *command, struct database *database, enum account_role role);

#endif
