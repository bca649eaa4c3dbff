/* The games that may be watched. A list is a copy, so another thread can read it. */
#ifndef SERVER_GAMES_LIVE_LIST_H
#define SERVER_GAMES_LIVE_LIST_H

#include "protocol/view/view.h"
#include "scores/accounts.h"
#include "scores/reports/catalog.h"

struct games;
struct live_game;

enum { IDLE_TEXT_SIZE = 24 };

struct live_list {
    int count, total;
    int64_t previous, next; /* The numbers that those pages start with. 0 for the first page, and for no next. */
    bool has_earlier;       /* This is not the first page. */
    bool has_hidden;        /* Some game is being played that may not be watched. */
    struct live_entry {
        int64_t number; /* See scores/live_numbers.h. */
        char name[NAME_SIZE];
        bool has_account; /* So the name finds the player. */
        bool bot;
        struct status status;
        int64_t turns;
        int watchers;
        int mode;
        char contest[CONTEST_NAME_SIZE];
        bool idle; /* So long that it has no process. */
        int idle_seconds;
    } games[LISTING_MOST_LINES];
    struct live_entry best; /* The deepest of all that are moving. Its number is 0 if none is. */
};

/* In the order of their numbers, starting at `from`. */
void live_list(const struct games *games, int64_t from, int length, struct live_list *list);

/* "ranked", "numbered", or the contest's name. */
const char *live_list_mode_text(const struct live_entry *entry);
/* "idle 3m", or nothing for a game that is moving. Returns `text`. */
const char *live_list_idle_text(const struct live_entry *entry, char text[static IDLE_TEXT_SIZE]);

/* Each is NULL if no such game may be watched. For the deepest, a game that is moving beats any that is not. */
struct live_game *live_list_find(const struct games *games, int64_t number);
struct live_game *live_list_find_deepest(const struct games *games);
/* Whether a watcher of the deepest game should leave `other` for `one`. */
bool live_list_is_deeper(const struct live_game *one, const struct live_game *other);

#endif
