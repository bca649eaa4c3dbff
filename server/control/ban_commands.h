/* The operator's bans, of a player or of a range of addresses. */
#ifndef SERVER_CONTROL_BAN_COMMANDS_H
#define SERVER_CONTROL_BAN_COMMANDS_H

struct command;

void ban_commands_ban(struct command *command);
void ban_commands_unban(struct command *command);
void ban_commands_list(struct command *command);

#endif
