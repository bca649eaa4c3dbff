/* The operator's commands for those who are connected. */
#ifndef SERVER_CONTROL_LIVE_COMMANDS_H
#define SERVER_CONTROL_LIVE_COMMANDS_H

#include <stdbool.h>

struct command;
struct control;

void live_commands_status(struct command *command);
void live_commands_who(struct command *command);
void live_commands_notice(struct command *command);
void live_commands_kick(struct command *command);

/* Ends the sessions of the player of that name, or from that range. Returns how many. */
int live_commands_end_sessions(struct control *control, const char *name_or_range, const char *text);

#endif
