/* The xlogfile: a line for each game, in the order in which they were settled. A line never moves or changes length. */
#ifndef SCORES_REPORTS_XLOG_H
#define SCORES_REPORTS_XLOG_H

#include "scores/reports/catalog.h"

void xlog_append(struct database *database, const struct score *score);
/* Leaves a line of the same length that says nothing of the game. */
void xlog_erase(struct database *database, int64_t game);
/* Leaves as many underscores as the name had letters. */
void xlog_erase_name(struct database *database, int64_t game);

int64_t xlog_size(struct database *database);
/* Returns how many bytes it read, which is fewer than `most` only at the end. */
size_t xlog_read(struct database *database, int64_t start, char *bytes, size_t most);
bool xlog_is_line_start(struct database *database, int64_t offset);

/* How far it can be read before the first line that damage has taken. */
int64_t xlog_sound_size(struct database *database);
void xlog_close_gaps(struct database *database);

/* Lines stay in their places only within an edition. A restore begins a new one, and so may a salvage. */
struct xlog_edition {
    uint64_t tag;
    int64_t common_size; /* All editions agree on this many bytes. */
};
struct xlog_edition xlog_edition(struct database *database);
void xlog_begin_edition(struct database *database, int64_t common_size);

#endif
