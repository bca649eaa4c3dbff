/*
 * A backup is one file: the database page for page, then the data folder's other files, then a footer with their sizes
 * and a checksum. No page is parsed on the way, so damage is copied, and neither stops a backup nor loses more in one.
 */
#ifndef SCORES_BACKUP_H
#define SCORES_BACKUP_H

#include "scores/database.h"

enum backup_part { BACKUP_CERTIFICATE, BACKUP_SET_ASIDE, BACKUP_PART_COUNT };

struct backup {
    int64_t made;
    struct blob parts[BACKUP_PART_COUNT]; /* Any may be empty. */
};
void backup_free(struct backup *backup);

/*
 * Writes what the open transaction of `database` sees to `file`, which must be empty, and open for reading too.
 * A failure fails the transaction.
 */
void backup_write(struct database *database, const struct backup *backup, int file, void (*progress)(int percent));

/* Checks a backup, and turns that file into a database. Free `backup` either way. */
bool backup_unpack(const char *path, struct backup *backup, char error[static DATABASE_ERROR_SIZE]);

#endif
