/* The operator's commands for finished games. */
#ifndef SERVER_CONTROL_SCORE_COMMANDS_H
#define SERVER_CONTROL_SCORE_COMMANDS_H

struct command;

void score_commands_print(struct command *command);
void score_commands_import(struct command *command);
void score_commands_remove(struct command *command);

#endif
