/* `roguectl check` and `roguectl salvage`. Both are called from inside the data folder, as its owner. */
#ifndef SERVER_CONTROL_CHECK_COMMAND_H
#define SERVER_CONTROL_CHECK_COMMAND_H

#include <stdbool.h>

/* It only reads, so a server may be running. True if nothing needs a salvage. */
bool check_command_check(void);
/* With the folder locked. */
bool check_command_salvage(void);

#endif
