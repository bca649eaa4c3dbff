/* A game, or an entrant, for other programs: the same fields as JSON and as CSV. News is only JSON. */
#ifndef SCORES_REPORTS_FORMATS_H
#define SCORES_REPORTS_FORMATS_H

#include "scores/entrants.h"
#include "scores/news.h"
#include "scores/reports/catalog.h"
#include <jansson.h>

enum { CSV_LINE_SIZE = 512 };

/* The caller releases it. NULL if out of memory. */
json_t *formats_json(const struct score *score);

/* With the line's ending. Both return `line`. */
const char *formats_csv_head(char line[static CSV_LINE_SIZE]);
const char *formats_csv(const struct score *score, char line[static CSV_LINE_SIZE]);

/* The same three for a line of a contest's table. */
json_t *formats_entrant_json(struct database *database, const struct entrant *entrant);
const char *formats_entrant_csv_head(char line[static CSV_LINE_SIZE]);
const char *formats_entrant_csv(struct database *database, const struct entrant *entrant,
                                char line[static CSV_LINE_SIZE]);

json_t *formats_news_json(const struct news_item *item);

#endif
