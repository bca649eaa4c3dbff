/* `roguectl backup`. It copies the data straight into the backup, so the data's disk needs no room. */
#ifndef SERVER_CONTROL_BACKUP_COMMAND_H
#define SERVER_CONTROL_BACKUP_COMMAND_H

#include <stdbool.h>

struct command;

/* The server's part, which comes first: it commits the journal, so that the copy has every key up to now. */
void backup_command_commit(struct command *command);

/* From inside the data folder. `path` is absolute, and `name` is for messages. Logs why, if it fails. */
bool backup_command_copy(const char *path, const char *name);

#endif
