#include "server/base/rate.h"

#include "protocol/common.h"
#include "server/base/clock.h"

/* The time that it takes to earn that much. */
static int64_t cost_us(struct rate_limit limit, int64_t amount)
{
    return limit.count > 0 ? (int64_t)((double)amount * (double)limit.period_ms * 1000 / (double)limit.count) : 0;
}

int64_t rate_wait_ms(const struct rate *rate, struct rate_limit limit)
{
    int64_t wait = (rate->full_at_us - cost_us(limit, limit.burst - 1)) / 1000 - clock_ms();

    return limit.count > 0 ? MAX(wait, 0) : 0;
}

void rate_spend(struct rate *rate, struct rate_limit limit, int amount)
{
    int64_t now_us = clock_ms() * 1000;

    rate->full_at_us = MAX(rate->full_at_us, now_us) + cost_us(limit, amount);
}
