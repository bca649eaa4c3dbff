/* Looks for damage, and changes nothing. */
#ifndef SCORES_CHECK_H
#define SCORES_CHECK_H

#include "scores/database.h"
#include <stdio.h>

/* Each writes a line to `report` for each fault, and returns how many it found. Call them outside a transaction. */
int check_pages(struct database *database, FILE *report);
/* Whether the rows agree with each other. Only for a database in the present format. */
int check_rows(struct database *database, FILE *report);

#endif
