/* The commands that delete data for good. Each ends only once the space has been given back. */
#ifndef SERVER_CONTROL_DELETE_COMMANDS_H
#define SERVER_CONTROL_DELETE_COMMANDS_H

struct command;

void delete_commands_player(struct command *command);
void delete_commands_remove_player(struct command *command);
void delete_commands_save(struct command *command);
void delete_commands_recording(struct command *command);

#endif
