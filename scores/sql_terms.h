/*
 * Conditions to be joined into SQL, on a row of `games` unless they say otherwise. SQLite uses a partial index only for
 * a query that spells out the index's own condition, so these are text and not parameters. The numbers are stored, and
 * can never change.
 */
#ifndef SCORES_SQL_TERMS_H
#define SCORES_SQL_TERMS_H

#include "scores/accounts.h"
#include "scores/chores.h"
#include "scores/contests.h"
#include "scores/results.h"

#define IS_UNCONFIRMED "standing = 0"
#define IS_RANKED "standing = 1"
#define IS_NOT_REMOVED "standing != 6"
_Static_assert(STANDING_UNCONFIRMED == 0 && STANDING_RANKED == 1 && STANDING_REMOVED == 6, "standings are stored");

#define IS_WIN "ending = 2"
#define IS_DEATH "ending IN (0, 3)"
_Static_assert(ENDING_WON == 2 && ENDING_KILLED == 0 && ENDING_KILLED_WITH_AMULET == 3, "endings are stored");

/* A confirmed game that may stand in its contest's table. */
#define COUNTS_IN_CONTEST "standing IN (1, 7, 8)"
/* On a board, of people or of bots. */
#define HAS_RANK "standing IN (1, 8)"
_Static_assert(STANDING_CONTEST == 7 && STANDING_BOT == 8, "standings are stored");

/* Neither a wizard's, nor disproved, nor removed. */
#define IS_BELIEVED "standing NOT IN (3, 5, 6)"
_Static_assert(STANDING_WIZARD == 3 && STANDING_MISMATCH == 5, "standings are stored");

/* On a row of `players`. */
#define IS_BOT "(roles & 32 != 0)"
/* The player's role counts before the game's own mark, since the chore that copies it may not have reached the game. */
#define PLAYER_IS_BOT "coalesce((SELECT " IS_BOT " FROM players WHERE players.id = games.player), bot_declared, 0)"
#define IS_BY_BOT "(coalesce(games.bot_played, 0) OR " PLAYER_IS_BOT ")"
_Static_assert(ACCOUNT_BOT == 32, "roles are stored");

/* On a row of `saves`: its mode, even while it is set aside. See saves_set_aside(). */
#define TRUE_MODE "(mode & 65535)"
_Static_assert(MODE_LAST == 65535, "modes are stored");

/* On a row of `chores`: its subject is a deleted player, some of whose games still name them. */
#define IS_DELETION "kind IN (30, 40, 42)"
_Static_assert(CHORE_DISOWN_GAMES == 30 && CHORE_DELETE_RECORDINGS == 40 && CHORE_REMOVE_GAMES == 42,
               "the kinds of chore are stored");

/* On a row of `contests`. */
#define IS_UNFINISHED "state < 3"
#define IS_SECRET "(seed IS NOT NULL AND " IS_UNFINISHED ")"
_Static_assert(CONTEST_CLOSED == 3, "the states of a contest are stored");

/* The one test of whether a finished game may be shown. Everything that shows one finds it in reports/catalog.c. */
#define IS_NOT_SECRET "(contest IS NULL OR contest NOT IN (SELECT id FROM contests WHERE " IS_SECRET "))"

/*
 * Where the page before starts, given a query for the `id` of each earlier line, the nearest first, and a page's length
 * in ?2. There is no row if that page is the first.
 */
#define PREVIOUS_PAGE(earlier) \
    "WITH two AS (" earlier " LIMIT 2 OFFSET ?2 - 1) SELECT id FROM two WHERE (SELECT count(*) FROM two) = 2 LIMIT 1"

#endif
