#include "server/news/milestones.h"

#include "scores/news.h"
#include "server/base/memory.h"
#include "server/database/db_writer.h"
#include <stdlib.h>

struct milestone_job {
    struct job job;
    int64_t save;
    int milestone;
};

static void store(struct job *job, struct database *database)
{
    const struct milestone_job *reached = CONTAINER_OF(job, struct milestone_job, job);

    news_add_milestone(database, reached->save, reached->milestone);
}

static void on_stored(struct job *job)
{
    free(CONTAINER_OF(job, struct milestone_job, job));
}

/* One that a kill loses is published again when its game is resumed. */
static void on_event(struct subscriber *subscriber, const struct server_event *event)
{
    struct milestone_job *reached;

    if (event->type != ON_GAME_MILESTONE)
        return;
    reached = allocate(sizeof *reached);
    *reached = (struct milestone_job){
        {.run = store, .done = on_stored, .retry = true, .purpose = "add to the news"}, event->save, event->milestone};
    db_writer_submit(CONTAINER_OF(subscriber, struct milestones, subscriber)->writer, &reached->job);
}

void milestones_start(struct milestones *milestones, struct events *events, struct db_writer *writer)
{
    milestones->writer = writer;
    events_subscribe(events, &milestones->subscriber, on_event);
}
