/* roguectl's end of the control socket. */
#ifndef SERVER_CONTROL_REMOTE_H
#define SERVER_CONTROL_REMOTE_H

#include "scores/database.h"

/* To the server whose data folder is the working directory; -1 if none is running. */
int remote_connect(void);

/* Sends a request, prints the answer, and returns whether it succeeded. `words` ends with NULL. */
bool remote_ask(int socket, char *const *words, const struct blob *file);

/* On a terminal each report takes the place of the last. Elsewhere they would be a flood, and are left out. */
void remote_show_progress(const char *text);

#endif
