/* `roguectl export`: every finished game, for other programs. */
#ifndef SERVER_CONTROL_EXPORT_COMMANDS_H
#define SERVER_CONTROL_EXPORT_COMMANDS_H

struct command;

void export_commands_start(struct command *command);

#endif
