/* The data folder, which becomes the working directory, and the user that the server runs as. */
#ifndef SERVER_BASE_FOLDER_H
#define SERVER_BASE_FOLDER_H

#include <stdbool.h>

/* These log why, if they fail. */
bool folder_enter(const char *path, bool create);
/* Held until this process exits. */
bool folder_lock(const char *path);
/* True of "", which is no user. */
bool folder_knows_user(const char *user);

/* Gives the folder and its files to `user`, and becomes that user. */
bool folder_hand_over(const char *user);
/* If this is root, becomes whoever owns the folder, so as to leave no file there that they cannot use. */
bool folder_become_owner(void);
/* Does the same in a child process, which dies with this one, and returns what `work` returned there. */
bool folder_run_as_owner(bool (*work)(void *argument), void *argument);

#endif
