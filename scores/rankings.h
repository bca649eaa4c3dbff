/* The top ten, by Rogue's rules and in its format, and any game's rank among all. */
#ifndef SCORES_RANKINGS_H
#define SCORES_RANKINGS_H

#include "scores/reports/catalog.h"

enum { TABLE_MOST_LINES = 100, SCORE_LINE_SIZE = 200 };

#define SCORE_COLUMN_HEADS "   Score Name"

struct table_rules {
    int length;
    bool best_per_player; /* But every win is listed. */
    bool of_bots;         /* Their table has each game, whatever `best_per_player` says. */
};

struct table {
    int count;
    struct score lines[TABLE_MOST_LINES];
};

struct placing {
    enum standing standing;
    int64_t rank, out_of; /* For a game that has a rank: among bots, if it is a bot's. */
};

/* Takes account of a ranked game, or with a change of -1 of its removal. */
void rankings_count(struct database *database, const struct score *score, int change);

/* A tie goes to the earlier game, and a score of 0 is never listed. */
void rankings_top(struct database *database, struct table_rules rules, struct table *table);
struct placing rankings_place(struct database *database, int64_t game);

void rankings_title(struct table_rules rules, char text[static SCORE_LINE_SIZE]);
void rankings_format(const struct table *table, int index, char text[static SCORE_LINE_SIZE]);

#endif
