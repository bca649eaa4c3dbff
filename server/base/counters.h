/* Totals since the start, for the metrics and `roguectl status`. Nothing else reads them. */
#ifndef SERVER_BASE_COUNTERS_H
#define SERVER_BASE_COUNTERS_H

#include "server/base/events.h"

struct counters {
    int64_t started_at;
    int64_t connections, refusals, keys; /* Added to where they happen. The rest are counted from events. */
    int64_t games_opened, games_finished, processes_lost, commits;
    struct subscriber subscriber;
};

void counters_start(struct counters *counters, struct events *events);

#endif
