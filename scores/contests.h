/* Contests, from their creation to their result. entrants.h has those who play in them. */
#ifndef SCORES_CONTESTS_H
#define SCORES_CONTESTS_H

#include "scores/database.h"
#include "scores/mode.h"

enum { MOST_UNFINISHED_CONTESTS = 64, UNLIMITED_TRIES = 0 };

/* The names of the dungeons of the week begin so, and no others may. */
#define WEEKLY_PREFIX "week-"

/* Stored as numbers. A contest passes through each, in a transaction that also makes any announcement. */
enum contest_state {
    CONTEST_SCHEDULED = 0,
    CONTEST_OPEN = 1,
    CONTEST_CLOSING = 2, /* Its time is up. Its last games are being ended and confirmed. */
    CONTEST_CLOSED = 3,  /* Its table is final, and nothing about it is secret. */
};

struct contest {
    int id; /* It is also the mode of its games. */
    char name[CONTEST_NAME_SIZE];
    int64_t starts, ends;
    int tries;
    bool same_dungeon, invited, weekly;
    enum contest_state state;
    bool cancelled; /* It closes as any other does, but has no winner. */
    bool secret;    /* Only its names, scores and tries may be shown. */
    int64_t entrants;
    int64_t leader; /* The player who was last announced as leading, or 0. */
};

/* NULL if a contest may have this name; otherwise the rule that it breaks. */
const char *contests_name_fault(const char *name);

/* Takes the fields from `name` to `weekly`, and sets the id. Returns NULL, or why it could not. */
const char *contests_create(struct database *database, struct contest *contest);
/* The dungeon of the week that `now` is in. Weeks are those of ISO 8601, in UTC. */
struct contest contests_weekly(int64_t now);

bool contests_find(struct database *database, int id, struct contest *contest);
/* In any letter case. */
bool contests_find_by_name(struct database *database, const char *name, struct contest *contest);

/* Each returns how many it listed. Those that are not closed: the running ones first, and then the soonest to end. */
int contests_list_unfinished(struct database *database, struct contest *contests, int most);
/* The latest first, starting at the one whose id is `from`, unless that is 0. A week that no one played is left out. */
int contests_list_closed(struct database *database, int64_t from, struct contest *contests, int most);
/* Where the page of those before `from` starts, or 0 if that is the first. */
int64_t contests_previous(struct database *database, int64_t from, int length);

/* By the clock, which the stored state follows only while a server runs. */
enum contest_state contests_state_at(const struct contest *contest, int64_t now);
/* "scheduled", "open", "closing", "closed" or "cancelled". */
const char *contests_state_name(const struct contest *contest, int64_t now);

/* Opens each whose time has come, and starts to close each whose time is up. */
void contests_advance(struct database *database, int64_t now);
/* One that has not begun is deleted. */
void contests_cancel(struct database *database, const struct contest *contest, int64_t now);
/* After a game of it has been confirmed. */
void contests_note_lead(struct database *database, int id);

/* A game of it that is still to be confirmed, or 0. */
int64_t contests_unconfirmed_game(struct database *database, int id);
/* For one that is closing, and has no game in progress or unconfirmed. Doing it twice is harmless. */
void contests_finish(struct database *database, int id);
/* A piece of the chore that then adds its secret games to the xlogfile. Returns whether there may be more. */
bool contests_publish_next(struct database *database, int64_t id, int64_t *last_game);

#endif
