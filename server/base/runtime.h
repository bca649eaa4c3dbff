/* What every layer needs. All of it belongs to the loop's thread: a job takes a copy of any setting that it uses. */
#ifndef SERVER_BASE_RUNTIME_H
#define SERVER_BASE_RUNTIME_H

#include "server/base/counters.h"
#include "server/base/settings.h"

struct runtime {
    struct event_base *loop;
    struct settings settings;
    struct events events;
    struct counters counters;
};

#endif
