/* What happens in the server, told to whichever parts have subscribed. It is how a layer reaches those above it. */
#ifndef SERVER_BASE_EVENTS_H
#define SERVER_BASE_EVENTS_H

#include <stdint.h>
#include <sys/queue.h>

struct server_event {
    enum server_event_type {
        ON_GAME_OPENED,         /* It has been started or resumed. */
        ON_GAME_MILESTONE,      /* Its process says so, and all may know. Each resume says it again. */
        ON_GAME_ENDED,          /* Its result is on the disk, as a claim. */
        ON_GAME_JUDGED,         /* A replay has settled whether it is ranked. */
        ON_PROCESS_LOST,        /* That of a game being played. */
        ON_PREFERENCES_UNSAVED, /* Writing them has failed, and will be tried again. */
        ON_PLAYER_RENAMED,      /* Or deleted, which leaves their scores under no name. */
        ON_SCORES_EDITED,       /* The operator has removed or moved some. No list read before may be shown. */
        ON_CONTEST_EDITED,      /* The operator has created or cancelled one, or changed who may play. */
        ON_CONTEST_OPENED,
        ON_CONTEST_LEAD,    /* `player` has taken the lead. */
        ON_CONTEST_CLOSING, /* Its time is up. */
        ON_CONTEST_RESULT,  /* Its games are all confirmed, and none is secret any more. It may have been cancelled. */
        ON_STORAGE_COMMITTED, /* Whatever was read from the database may be out of date. */
        ON_STORAGE_FAILED,
        ON_STORAGE_RECOVERED, /* It works again, or has room again. */
    } type;
    int64_t player; /* 0 if it is about none, or one who is not stored. */
    int64_t game;   /* The number of a finished game, or 0. */
    int contest;    /* The id of a contest, or 0. */
    int64_t save;   /* These two are for a milestone: see scores/news.h. */
    int milestone;
};

/* It stays subscribed for as long as the loop runs. */
struct subscriber {
    void (*notify)(struct subscriber *subscriber, const struct server_event *event);
    SLIST_ENTRY(subscriber) link;
};

struct events {
    SLIST_HEAD(, subscriber) subscribers;
};

void events_subscribe(struct events *events, struct subscriber *subscriber,
                      void (*notify)(struct subscriber *, const struct server_event *));
/* On the loop. Every subscriber is called before it returns, so they only take note, or start work for later. */
void events_publish(struct events *events, struct server_event event);

#endif
