/* The threads that hash passwords. Addresses take turns at them, so one that asks for many delays only itself. */
#ifndef SERVER_PLAYERS_HASH_QUEUE_H
#define SERVER_PLAYERS_HASH_QUEUE_H

#include "server/base/worker.h"

struct address;
struct hash_queue;

/* NULL if its threads cannot be started. */
struct hash_queue *hash_queue_new(struct event_base *loop);
/* Only once it has no jobs. */
void hash_queue_free(struct hash_queue *queue);

/*
 * The job waits while its address has another being run, or has no allowance left for a hash or for a wrong guess. If
 * `*cancelled` is true when its turn is next looked at, it is done without being run. Both must outlive the job.
 */
void hash_queue_submit(struct hash_queue *queue, struct job *job, struct address *address, const bool *cancelled);

#endif
