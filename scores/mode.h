/* A game belongs to one mode, and a player has at most one game in progress in each. */
#ifndef SCORES_MODE_H
#define SCORES_MODE_H

#include <stdbool.h>
#include <stdint.h>

/* Stored as numbers. Each contest is a mode, which has the contest's id. */
enum { MODE_RANKED = 0, MODE_NUMBERED = 1, MODE_FIRST_CONTEST = 2, MODE_LAST = 65535 };

enum { CONTEST_NAME_SIZE = 33 };

/* What a contest means for a game in progress. All zeros in any other mode. */
struct contest_terms {
    char name[CONTEST_NAME_SIZE];
    int64_t ends; /* From then on the game takes no key, and ends as a quit. */
    bool secret;
};

static inline bool mode_is_contest(int mode)
{
    return mode >= MODE_FIRST_CONTEST;
}

/* "ranked", "numbered" or "contest". */
static inline const char *mode_name(int mode)
{
    if (mode_is_contest(mode))
        return "contest";
    return mode == MODE_RANKED ? "ranked" : "numbered";
}

#endif
