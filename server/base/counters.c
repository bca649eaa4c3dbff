#include "server/base/counters.h"

#include "protocol/common.h"
#include <time.h>

static void count(struct subscriber *subscriber, const struct server_event *event)
{
    struct counters *counters = CONTAINER_OF(subscriber, struct counters, subscriber);

    counters->games_opened += event->type == ON_GAME_OPENED;
    counters->games_finished += event->type == ON_GAME_ENDED;
    counters->processes_lost += event->type == ON_PROCESS_LOST;
    counters->commits += event->type == ON_STORAGE_COMMITTED;
}

void counters_start(struct counters *counters, struct events *events)
{
    counters->started_at = time(NULL);
    events_subscribe(events, &counters->subscriber, count);
}
