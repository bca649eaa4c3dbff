/* Salvages the data folder's database in place, keeping the original. */
#ifndef SERVER_DATABASE_REPAIR_H
#define SERVER_DATABASE_REPAIR_H

/*
 * From inside the data folder, with it locked and the database closed. Returns lines that say what was lost, for the
 * caller to free. If it fails it logs why, calling the database `name`, and returns NULL.
 */
char *repair_data_folder(const char *name);

#endif
