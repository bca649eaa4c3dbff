/* For pages and replays: a connection that only reads, on a thread of its own, so that no commit waits for them. */
#ifndef SERVER_CORE_LIBRARY_H
#define SERVER_CORE_LIBRARY_H

#include "scores/database.h"
#include <sys/queue.h>

struct event_base;
struct library;

struct lookup {
    void (*run)(struct lookup *lookup, struct database *database); /* On the library's thread, in one transaction. */
    void (*done)(struct lookup *lookup);                           /* On the loop. */
    bool succeeded;
    STAILQ_ENTRY(lookup) link;
};

/* From inside the data folder, once storage is open. Logs why, if it cannot. */
struct library *library_open(struct event_base *base);
/* Only once it has no lookups. */
void library_close(struct library *library);

void library_submit(struct library *library, struct lookup *lookup);
/* Lookups submitted and not yet done. */
int library_load(const struct library *library);

#endif
