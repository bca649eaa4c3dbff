/* Limits on how often something may be done. */
#ifndef SERVER_BASE_RATE_H
#define SERVER_BASE_RATE_H

#include <stdint.h>

/* So many in a period, with a burst allowed. A count of 0 means no limit. */
struct rate_limit {
    int64_t count, period_ms, burst;
};

struct rate {
    int64_t full_at_us; /* When the whole burst will be available again. */
};

/* 0 if one more is allowed now. */
int64_t rate_wait_ms(const struct rate *rate, struct rate_limit limit);
/* A negative amount gives back. */
void rate_spend(struct rate *rate, struct rate_limit limit, int amount);

#endif
