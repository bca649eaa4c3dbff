/* The operator's commands for stored players. */
#ifndef SERVER_CONTROL_PLAYER_COMMANDS_H
#define SERVER_CONTROL_PLAYER_COMMANDS_H

struct command;

/* Grants or revokes, by the command's name. */
void player_commands_set_role(struct command *command);

#endif
