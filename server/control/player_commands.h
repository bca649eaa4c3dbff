/* The operator's commands for stored players, and bans. Some serve two commands, and go by the name given. */
#ifndef SERVER_CONTROL_PLAYER_COMMANDS_H
#define SERVER_CONTROL_PLAYER_COMMANDS_H

struct command;

void player_commands_grant_or_revoke(struct command *command);
void player_commands_ban_or_unban(struct command *command);
void player_commands_list_bans(struct command *command);
void player_commands_rename(struct command *command);
void player_commands_reset(struct command *command);

#endif
