/* Lines of talk that wait their turn on one viewer's screen. */
#ifndef SERVER_SESSION_TALK_QUEUE_H
#define SERVER_SESSION_TALK_QUEUE_H

#include "protocol/view/screen.h"

enum { TALK_QUEUE_LENGTH = 10 };

struct talk_queue {
    char (*lines)[SCREEN_COLUMNS]; /* NULL until there is talk, which most viewers never see. */
    int count;
    int shown;        /* How many characters of the first line the viewer has in front of them. */
    int ticks;        /* For which they have had any. */
    int64_t first_at; /* When they began to, or 0. */
};

/* A full queue loses its oldest line. */
void talk_queue_add(struct talk_queue *queue, const char *line);
void talk_queue_drop_first(struct talk_queue *queue);
/* Empties it, and frees its room. */
void talk_queue_clear(struct talk_queue *queue);

/*
 * Moves on from what has been up long enough to read, and returns whether it did. The last line stays for a viewer
 * who may be away: `present_at` is when they were last known to be there.
 */
bool talk_queue_tick(struct talk_queue *queue, int64_t present_at);

#endif
