/* Those who play in a contest: who may, their tries, and the table. All that is in the table is public. */
#ifndef SCORES_ENTRANTS_H
#define SCORES_ENTRANTS_H

#include "protocol/channel/options.h"
#include "scores/accounts.h"
#include "scores/contests.h"

struct score;

/* All but the first two are refusals. */
enum admission {
    ADMISSION_ALLOWED,
    ADMISSION_IN_PROGRESS, /* They have a game to go on with. */
    ADMISSION_NOT_YET,
    ADMISSION_TOO_LATE,
    ADMISSION_NEEDS_NAME,
    ADMISSION_NEEDS_INVITATION,
    ADMISSION_NO_BOTS, /* That are not invited. */
    ADMISSION_NO_TRIES_LEFT,
    ADMISSION_TOO_MANY_GAMES, /* In progress, in other contests. */
};

/* A line of the table. It goes by the gold of the best confirmed game, and a tie goes to the earlier game. */
struct entrant {
    int64_t player; /* 0 if they have been deleted. */
    int64_t rank;   /* 0 until they have a score. They are then listed after all who have. */
    int64_t game;   /* 0 without a score, and while the contest is secret. */
    int gold;
    int tries; /* Begun. */
    char name[NAME_SIZE];
    bool bot; /* They are declared one, or one played their best game. */
};

/* A bot needs this even for an open contest, both to play and for its games to count. */
void entrants_invite(struct database *database, int contest, int64_t player);

enum admission entrants_check(struct database *database, const struct contest *contest, int64_t player, bool as_bot,
                              int64_t now);
/* For one who is ADMISSION_ALLOWED: spends a try, and stores a game in progress with the id `save`. */
void entrants_begin_game(struct database *database, const struct contest *contest, int64_t player, int64_t save,
                         const struct options *options, int64_t now);
/* The next player after that one who has a game in progress, or 0. */
int64_t entrants_next_playing(struct database *database, int contest, int64_t after);

/* For results.c, when a game has finished, been confirmed, or been removed. A game of no contest is ignored. */
void entrants_note_finished(struct database *database, int64_t game);
void entrants_count(struct database *database, const struct score *score);
void entrants_recount(struct database *database, int contest, int64_t game);
/* In every contest, once they have been declared a bot or that has been undone. */
void entrants_recount_player(struct database *database, int64_t player);
/* Takes them out of every contest's table. */
void entrants_remove_player(struct database *database, int64_t player);
/* For a rebuild, which then counts every game: forgets the scores, and puts back any entrant whom damage has taken. */
void entrants_reset(struct database *database);

/* Lists the table from the line `first`, which counts from 1. Returns how many. */
int entrants_list(struct database *database, const struct contest *contest, int64_t first, struct entrant *entrants,
                  int most);
bool entrants_find(struct database *database, const struct contest *contest, int64_t player, struct entrant *entrant);
/* False if no one has brought back any gold, or if it was cancelled. */
bool entrants_leader(struct database *database, const struct contest *contest, struct entrant *leader);
/* The same, but false until it has closed. */
bool entrants_winner(struct database *database, const struct contest *contest, struct entrant *winner);

#endif
