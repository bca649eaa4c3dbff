/* The operator's commands for stored players. Some serve two commands, and go by the name given. */
#ifndef SERVER_CONTROL_PLAYER_COMMANDS_H
#define SERVER_CONTROL_PLAYER_COMMANDS_H

#include <stdbool.h>

struct command;

void player_commands_grant_or_revoke(struct command *command);
void player_commands_set_banned(struct command *command, bool banned);
void player_commands_mute_or_unmute(struct command *command);
void player_commands_rename(struct command *command);
void player_commands_reset(struct command *command);

#endif
