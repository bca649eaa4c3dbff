/* The games that may be watched, copied so that another thread can read them. */
#ifndef SERVER_WEB_LIVE_LIST_H
#define SERVER_WEB_LIVE_LIST_H

#include "protocol/view/view.h"
#include "scores/accounts.h"
#include "scores/reports/catalog.h"

struct games;

struct live_list {
    int count, total;
    int64_t next; /* The serial that the next page starts with, or 0. */
    struct live_entry {
        int64_t serial;
        char name[NAME_SIZE];
        struct status status;
        int64_t turns;
        int watchers;
        int mode;
        bool idle;
    } games[LISTING_MOST_LINES];
};

/* Oldest first, starting at the serial `from`. */
void live_list(const struct games *games, int64_t from, int length, struct live_list *list);

#endif
