/* Time as the server counts it. */
#ifndef SERVER_BASE_CLOCK_H
#define SERVER_BASE_CLOCK_H

#include <stdint.h>

struct event;

/* Monotonic, cheap, and good to a few milliseconds. */
int64_t clock_ms(void);
void clock_set_timer(struct event *timer, int64_t delay_ms);

#endif
