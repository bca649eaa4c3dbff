/* Stores the milestones of games in progress as news. All other news is added where it becomes true, in scores/. */
#ifndef SERVER_NEWS_MILESTONES_H
#define SERVER_NEWS_MILESTONES_H

#include "server/base/events.h"

struct db_writer;

struct milestones {
    struct db_writer *writer;
    struct subscriber subscriber;
};

void milestones_start(struct milestones *milestones, struct events *events, struct db_writer *writer);

#endif
