/* `roguectl contest`, and its own commands. */
#ifndef SERVER_CONTROL_CONTEST_COMMANDS_H
#define SERVER_CONTROL_CONTEST_COMMANDS_H

#define CONTEST_CREATE_ARGUMENTS "NAME --from TIME --to TIME [--dungeon same|own] [--tries N] [--invited]"

struct command;

void contest_commands_start(struct command *command);

#endif
