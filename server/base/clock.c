#include "server/base/clock.h"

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

const char *clock_date(int64_t when, char text[static DATE_SIZE])
{
    struct tm parts = {0};

    gmtime_r(&(time_t){when}, &parts);
    text[strftime(text, DATE_SIZE, "%Y-%m-%d", &parts)] = '\0';
    return text;
}
