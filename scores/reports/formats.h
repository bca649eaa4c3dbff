/* A game for other programs: the same fields as JSON and as CSV. */
#ifndef SCORES_REPORTS_FORMATS_H
#define SCORES_REPORTS_FORMATS_H

#include "scores/reports/catalog.h"
#include <jansson.h>

enum { CSV_LINE_SIZE = 512 };

/* The caller releases it. NULL if out of memory. */
json_t *formats_json(const struct score *score);

/* With the line's ending. Both return `line`. */
const char *formats_csv_head(char line[static CSV_LINE_SIZE]);
const char *formats_csv(const struct score *score, char line[static CSV_LINE_SIZE]);

#endif
