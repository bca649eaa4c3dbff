/*
 * The news. Each item is added in the transaction that makes it true, and adding it twice is harmless. It is stored as
 * ids and worded when it is read, so it follows a new name, and goes when its player or its score does.
 */
#ifndef SCORES_NEWS_H
#define SCORES_NEWS_H

#include "scores/accounts.h"
#include "scores/rankings.h"

/* Stored as numbers. */
enum news_kind {
    NEWS_WIN = 0,
    NEWS_TOP_SCORE = 1,
    NEWS_DEPTH = 2,
    NEWS_AMULET = 3,
    NEWS_CONTEST_OPENED = 4,
    NEWS_CONTEST_LEAD = 5,
    NEWS_CONTEST_RESULT = 6,
    NEWS_KIND_COUNT
};

/* All of it may be shown to anyone. What does not apply is 0, or empty. */
struct news_item {
    int64_t id, time; /* Ids rise, and are never used again. */
    int64_t game;     /* Once it has ended, unless it is secret. */
    int64_t contest_ends;
    enum news_kind kind;
    struct result result; /* Only a win and a top score have more than its gold or its depth. */
    int rank;             /* Of a top score, when it was made. */
    char name[NAME_SIZE], contest[CONTEST_NAME_SIZE];
    bool bot; /* The one who is named is a bot, or was playing as one. */
    bool cancelled;
};

/* The newest first, from the id `from`, or with 0 from the newest of all. Returns how many. */
int news_list(struct database *database, int64_t from, struct news_item *items, int most);
/* Where the page before starts, or 0 if that is the first. */
int64_t news_previous(struct database *database, int64_t from, int length);
/* The oldest whose id is above `after`. */
bool news_next(struct database *database, int64_t after, struct news_item *item);

/* How far a game has come, as a number that rises: 0 for nowhere of note, then each deep level, then the Amulet. */
int news_milestone(int depth, bool has_amulet);
/* For a game in progress. That is only its process's word, so few are taken in an hour. */
void news_add_milestone(struct database *database, int64_t save, int milestone);
/* For a game that has just been judged. It adds nothing unless the game was ranked, and is of note. */
void news_add_game(struct database *database, int64_t game, struct table_rules rules);
/* For contests.c, with one of the three kinds that are a contest's. */
void news_add_contest(struct database *database, enum news_kind kind, int id);

#endif
