/* Finished games as anyone may see them. A removed game is never found, and nor is one that a contest keeps secret. */
#ifndef SCORES_REPORTS_CATALOG_H
#define SCORES_REPORTS_CATALOG_H

#include "scores/bot_mark.h"
#include "scores/mode.h"
#include "scores/results.h"

enum { SCORE_NAME_SIZE = 81, LISTING_MOST_LINES = 100 };

/* Shown for a player who has been deleted, and for an imported score that has no name. No one can take it. */
#define NOBODY "nobody"

struct score {
    int64_t game, player; /* The player is 0 if the game was imported, or its player has been deleted. */
    char name[SCORE_NAME_SIZE];
    bool nameless; /* It was imported with none. Exports leave its name empty. */
    struct result result;
    bool imported; /* It has no recording, turns, rules or start, and `ended` is when it was imported. */
    enum standing standing;
    int deepest, rules;
    int64_t turns, started, ended;
    int64_t dungeon; /* -1 unless it was numbered. */
    int contest;     /* 0 for none. */
    char contest_name[CONTEST_NAME_SIZE];
    bool secret;
    bool bot;
    int64_t rank; /* On the board that it was listed from, or 0. */
};

/* For showing as text. It lasts until the end of the enclosing block. */
#define SCORE_NAME(score) MARKED_NAME((score)->name, (score)->bot)
_Static_assert(MARKED_NAME_SIZE >= SCORE_NAME_SIZE + sizeof BOT_MARK - 1, "a mark is never cut off");

/* One page of a longer list. A page is named by the game that it starts with, so new games do not shift it. */
struct listing {
    int64_t from; /* Set by the caller, as is the length. 0 for the first page. */
    int length, count;
    int64_t next; /* 0 if this is the last. */
    struct score lines[LISTING_MOST_LINES];
};

enum catalog_filter {
    CATALOG_OLDEST_FIRST, /* Every game. The others have the newest first. */
    CATALOG_ALL,
    CATALOG_PLAYED_HERE, /* Those that were played here, and not imported. */
    CATALOG_DEATHS,      /* Of those. */
    CATALOG_OF_PLAYER,
};

bool catalog_find(struct database *database, int64_t game, struct score *score);
/* For keeping the records. Nothing that this finds may be shown while it is `secret`. */
bool catalog_find_even_secret(struct database *database, int64_t game, struct score *score);
/* The contest that keeps this game secret, or 0. */
int catalog_secret_contest(struct database *database, int64_t game);
void catalog_list(struct database *database, enum catalog_filter filter, int64_t player, struct listing *listing);
/* Where the page before starts, among a player's games or, for 0, everyone's. 0 if that page is the first. */
int64_t catalog_previous(struct database *database, int64_t player, const struct listing *listing);

/* When a sample of its history was taken. */
int64_t catalog_sample_turn(const struct outcome *outcome, int sample);

/* "ranked", "numbered". */
const char *catalog_standing_name(enum standing standing);

#endif
