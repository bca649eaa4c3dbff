/* Those who wait for room to play, in the order in which they asked. */
#ifndef SERVER_GAMES_WAITING_LINE_H
#define SERVER_GAMES_WAITING_LINE_H

#include <stdbool.h>
#include <sys/queue.h>

struct games;
struct waiter;

struct waiter_events {
    bool (*is_ready)(struct waiter *waiter); /* If not, it keeps its place, and those behind it wait too. */
    void (*admitted)(struct waiter *waiter); /* It has left the line. */
    void (*moved_up)(struct waiter *waiter);
};

struct waiter {
    const struct waiter_events *events;
    int place; /* From 1, or 0 if it is not in line. */
    TAILQ_ENTRY(waiter) link;
};

struct waiting_line {
    const struct games *games;
    int length;
    TAILQ_HEAD(, waiter) waiters;
};

void waiting_line_init(struct waiting_line *line, const struct games *games);

/* Whether someone who asks now must wait. It changes nothing. */
bool waiting_line_is_closed(const struct waiting_line *line);

void waiting_line_join(struct waiting_line *line, struct waiter *waiter);
/* Does nothing to one who is not in line. */
void waiting_line_leave(struct waiting_line *line, struct waiter *waiter);
/* Lets in as many as there is room for, and tells the rest their places. */
void waiting_line_admit(struct waiting_line *line);

#endif
