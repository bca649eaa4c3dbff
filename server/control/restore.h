/* `roguectl restore`, which works on the data folder itself, and only while no server does. */
#ifndef SERVER_CONTROL_RESTORE_H
#define SERVER_CONTROL_RESTORE_H

#include <stdbool.h>

/* What it replaces is kept, in a folder of its own. Logs why, if it fails. */
bool restore_backup(const char *backup, const char *data);

#endif
