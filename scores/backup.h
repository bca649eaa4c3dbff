/* A backup is one file: a copy of the database, with the server's own certificate in a table of its own. */
#ifndef SCORES_BACKUP_H
#define SCORES_BACKUP_H

#include "scores/database.h"

/* It can run while the server writes. `copy` must be empty or not exist. On failure, the reason is in `error`. */
bool backup_make(const char *path, const char *copy, const struct blob *certificate,
                 char error[static DATABASE_ERROR_SIZE]);

/* Checks a backup through and through, and turns that file into a database to use. The caller frees `certificate`. */
bool backup_unpack(const char *path, struct blob *certificate, char error[static DATABASE_ERROR_SIZE]);

#endif
