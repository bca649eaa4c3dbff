/*
 * Replaces the data folder's files all at once, for a restore or a salvage. The new ones are made in a draft folder,
 * and renaming that commits them: whoever next locks the data folder completes the moves that a kill cut short.
 *
 * Each is called from inside the data folder, with it locked, and logs why if it fails.
 */
#ifndef SERVER_DATABASE_REPLACEMENT_H
#define SERVER_DATABASE_REPLACEMENT_H

#include <stdbool.h>
#include <stdio.h>

#define DRAFT_FOLDER "incoming.partial"
#define DRAFT(name) DRAFT_FOLDER "/" name
/* The old files end up in a folder whose name begins so. */
#define REPLACED_PREFIX "replaced-"

bool replacement_begin(void);
/* Says in `report` where the old files are kept. The certificate stays, unless the draft has one. */
bool replacement_commit(FILE *report);
/* Throws away the draft, if it has not been committed. */
void replacement_abandon(void);

/* Completes one that was committed, and throws away one that was not. */
bool replacement_settle(void);

#endif
