#include "server/base/rate.h"

#include "protocol/common.h"
#include "server/base/clock.h"

static int64_t interval_us(struct rate_limit limit)
{
    return limit.count > 0 ? limit.period_ms * 1000 / limit.count : 0;
}

int64_t rate_wait_ms(const struct rate *rate, struct rate_limit limit)
{
    int64_t wait = (rate->full_at_us - (limit.burst - 1) * interval_us(limit)) / 1000 - clock_ms();

    return limit.count > 0 ? MAX(wait, 0) : 0;
}

void rate_spend(struct rate *rate, struct rate_limit limit, int amount)
{
    int64_t now_us = clock_ms() * 1000;

    rate->full_at_us = MAX(rate->full_at_us, now_us) + amount * interval_us(limit);
}
