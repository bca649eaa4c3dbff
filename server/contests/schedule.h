/* Takes each contest through its states as the clock requires, and publishes what happens to it. */
#ifndef SERVER_CONTESTS_SCHEDULE_H
#define SERVER_CONTESTS_SCHEDULE_H

#include "scores/contests.h"

struct games;
struct players;
struct schedule;

struct schedule *schedule_new(struct games *games, struct players *players);
void schedule_tick(struct schedule *schedule);

/* Both take NULL. What is left undone is done at the next start. Free it once storage is idle. */
void schedule_halt(struct schedule *schedule);
void schedule_free(struct schedule *schedule);

#endif
