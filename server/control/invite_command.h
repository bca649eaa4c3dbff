/* An invitation is a new player, made by the operator, and that player's first play key. */
#ifndef SERVER_CONTROL_INVITE_COMMAND_H
#define SERVER_CONTROL_INVITE_COMMAND_H

struct command;

void invite_command_start(struct command *command);

#endif
