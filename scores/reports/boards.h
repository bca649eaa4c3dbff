/* The rankings. A page of any of them, and any game's rank, costs about the same however many games there are. */
#ifndef SCORES_REPORTS_BOARDS_H
#define SCORES_REPORTS_BOARDS_H

#include "scores/reports/catalog.h"

/* Stored as numbers. */
enum board_kind { BOARD_ALL, BOARD_MONTH, BOARD_WEEK, BOARD_WINNERS, BOARD_DEEPEST, BOARD_BOTS, BOARD_KIND_COUNT };

/* All that one kind of board differs in. Each goes by gold unless it says otherwise; a tie goes to the earlier game. */
struct board_rules {
    const char *name; /* In addresses and the API. */
    const char *label, *explanation;
    enum period { PERIOD_ALL_TIME, PERIOD_MONTH, PERIOD_WEEK } period; /* In UTC. A week starts on Monday. */
    bool wins_only, by_depth;
    bool for_bots; /* It has only their games. The others have none. */
};
extern const struct board_rules board_rules[BOARD_KIND_COUNT];

struct board {
    enum board_kind kind;
    int64_t when; /* Any time in its period. */
};

/* The board of all time, by gold, of bots or of people. */
static inline struct board boards_main(bool for_bots)
{
    return (struct board){.kind = for_bots ? BOARD_BOTS : BOARD_ALL};
}

/* The end is the start of the next. Both are 0 for a board of all time. */
struct board_span {
    int64_t start, end;
};
struct board_span boards_span(struct board board);

/* A time in the nearest period before (-1) or after (1) this one in which a game was ranked, or 0. */
int64_t boards_neighbor(struct database *database, struct board board, int direction);

/* Puts a ranked game on its boards, or with a change of -1 takes it off. */
void boards_count(struct database *database, const struct score *score, int change);

/* A piece of the chore that follows a change among many ties. Returns whether there may be more. */
bool boards_shift_some_ties(struct database *database);

int64_t boards_size(struct database *database, struct board board);
/* 0 if the game is not on it. */
int64_t boards_rank(struct database *database, struct board board, const struct score *score);

/*
 * The games of those whose names begin with `prefix`, in any letter case. If very many names do, a page may come
 * short, and still have a next. False if `listing->from` was never a game that anyone could see.
 */
bool boards_list(struct database *database, struct board board, const char *prefix, struct listing *listing);
void boards_list_player(struct database *database, struct board board, int64_t player, struct listing *listing);

/* Finds where the page before starts, which is 0 for the first. False if no game comes before this one. */
bool boards_previous(struct database *database, struct board board, const char *prefix, const struct listing *listing,
                     int64_t *previous);

/* How many games a search finds. False if they are too many to count, and there may be more. */
bool boards_count_matching(struct database *database, struct board board, const char *prefix, int64_t *games);

#endif
