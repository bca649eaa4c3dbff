#include "server/base/events.h"

void events_subscribe(struct events *events, struct subscriber *subscriber,
                      void (*notify)(struct subscriber *, const struct server_event *))
{
    subscriber->notify = notify;
    SLIST_INSERT_HEAD(&events->subscribers, subscriber, link);
}

void events_publish(struct events *events, struct server_event event)
{
    for (struct subscriber *each = SLIST_FIRST(&events->subscribers); each; each = SLIST_NEXT(each, link))
        each->notify(each, &event);
}
