/* `roguectl backup`: the server makes the copy, and sends it as the command's output. */
#ifndef SERVER_CONTROL_BACKUP_COMMAND_H
#define SERVER_CONTROL_BACKUP_COMMAND_H

struct command;

void backup_command_start(struct command *command);

#endif
