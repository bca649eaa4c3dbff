/* A query's rows as one line for the operator: "Accounts that are lost (12): Ada, Bea, ..." */
#ifndef SCORES_LISTING_H
#define SCORES_LISTING_H

#include "scores/database.h"
#include <stdio.h>

/* Names the first few by their first column. Returns how many there are, and writes nothing if there are none. */
int64_t listing_print(struct database *database, sqlite3_stmt *rows, const char *heading, FILE *out);

#endif
