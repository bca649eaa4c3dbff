/* A contest in words, the same in the lobby, on the site and in roguectl. Times are in UTC, and say so. */
#ifndef SCORES_REPORTS_CONTEST_TEXT_H
#define SCORES_REPORTS_CONTEST_TEXT_H

#include "scores/contests.h"

enum { CONTEST_TEXT_SIZE = 120 };

/* Each lasts until the end of the enclosing block. */
#define CONTEST_TIME(when) contest_text_time(when, (char[CONTEST_TEXT_SIZE]){0})
#define CONTEST_STATUS(contest, now) contest_text_status(contest, now, (char[CONTEST_TEXT_SIZE]){0})
#define CONTEST_RULES(contest) contest_text_rules(contest, (char[CONTEST_TEXT_SIZE]){0})

/* "2027-01-04 18:30 UTC", with the seconds if there are any. */
const char *contest_text_time(int64_t when, char text[static CONTEST_TEXT_SIZE]);
/* "open until 2027-01-04 18:30 UTC". */
const char *contest_text_status(const struct contest *contest, int64_t now, char text[static CONTEST_TEXT_SIZE]);
/* "The same dungeon for all, 1 try each, open to named players." */
const char *contest_text_rules(const struct contest *contest, char text[static CONTEST_TEXT_SIZE]);

#endif
