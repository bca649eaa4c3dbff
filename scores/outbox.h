/*
 * How far the news has been posted to the webhook. The items after that are the backlog. The first of them is given its
 * body once, which is kept until it has been posted.
 */
#ifndef SCORES_OUTBOX_H
#define SCORES_OUTBOX_H

#include "scores/news.h"

enum { OUTBOX_BODY_SIZE = 2048, OUTBOX_MOST_ITEMS = 100, OUTBOX_MOST_SECONDS = 24 * 3600 };

struct outbox {
    bool is_open;
    int64_t item;                /* The last that was taken from the backlog. */
    char body[OUTBOX_BODY_SIZE]; /* Its body, or empty once that is done with. */
    int64_t not_before;          /* When the other end has said that the next post may come. */
    bool has_more;               /* In the backlog. */
};

void outbox_read(struct database *database, struct outbox *outbox);
/* Of one that is open. */
void outbox_write(struct database *database, const struct outbox *outbox);

/* It opens with no backlog: what is old is not news. Doing either twice is harmless. */
void outbox_open(struct database *database);
void outbox_close(struct database *database);

/* Drops the oldest items, if there are too many or they are too old. Returns how many. */
int outbox_trim(struct database *database, int64_t now);

#endif
