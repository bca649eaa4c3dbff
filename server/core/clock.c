#include "server/core/clock.h"

#include "protocol/common.h"
#include <event2/event.h>
#include <time.h>

int64_t clock_ms(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

void clock_set_timer(struct event *timer, int64_t delay_ms)
{
    event_add(timer, &(struct timeval){delay_ms / 1000, delay_ms % 1000 * 1000});
}

static int64_t interval_us(struct rate_limit limit)
{
    return limit.count > 0 ? limit.period_ms * 1000 / limit.count : 0;
}

int64_t rate_wait_ms(const struct rate *rate, struct rate_limit limit)
{
    int64_t wait = (rate->rested_at_us - (limit.burst - 1) * interval_us(limit)) / 1000 - clock_ms();

    return limit.count > 0 ? MAX(wait, 0) : 0;
}

void rate_spend(struct rate *rate, struct rate_limit limit, int amount)
{
    int64_t now_us = clock_ms() * 1000;

    rate->rested_at_us = MAX(rate->rested_at_us, now_us) + amount * interval_us(limit);
}
