/* `roguectl verify`: every finished game, replayed against its score. */
#ifndef SERVER_CONTROL_VERIFY_COMMAND_H
#define SERVER_CONTROL_VERIFY_COMMAND_H

struct command;

void verify_command_start(struct command *command);

#endif
