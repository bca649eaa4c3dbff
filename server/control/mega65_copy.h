/* `roguectl mega65`, which needs neither a server nor its data. */
#ifndef SERVER_CONTROL_MEGA65_COPY_H
#define SERVER_CONTROL_MEGA65_COPY_H

#include <stdbool.h>

#define MEGA65_COPY_ARGUMENTS "[--key KEY] HOST[:PORT] FOLDER"

/* The first word is the command's name. Logs why, if it fails. */
bool mega65_copy(int count, char **words);

#endif
