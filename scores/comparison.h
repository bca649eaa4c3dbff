/* Tells the operator what a restore undoes. */
#ifndef SCORES_COMPARISON_H
#define SCORES_COMPARISON_H

#include "scores/database.h"
#include <stdio.h>

/*
 * Writes a line for each kind of change from the database at `former_path` to `restored`. Returns false if some could
 * not be made out, as when the former one is damaged.
 */
bool comparison_report(struct database *restored, const char *former_path, FILE *report);

#endif
