/* Opening the data folder, whatever state it was left in. Each is called from inside it, with it locked. */
#ifndef SERVER_DATABASE_DATA_FILES_H
#define SERVER_DATABASE_DATA_FILES_H

#include "scores/journal.h"
#include "scores/set_aside.h"

struct data_files {
    struct database *database;
    struct journal *journal;
    struct set_aside *set_aside;
    int64_t last_account, last_save; /* The highest ids that have been given out. */
};

/*
 * Comes before any other use of the folder. Completes a restore that was cut short, and refuses a folder that has lost
 * its database, logging why. `folder` is for messages.
 */
bool data_files_prepare(const char *folder);

/* Drains what a crash left in the journal. Logs why, if it cannot; close them either way. */
bool data_files_open(struct data_files *files, const char *folder);
void data_files_close(struct data_files *files);

#endif
