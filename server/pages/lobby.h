/* What all the pages share. It listens to the server's events, and brings each session up to date. */
#ifndef SERVER_PAGES_LOBBY_H
#define SERVER_PAGES_LOBBY_H

#include "server/database/storage.h"
#include "server/pages/highlights.h"
#include "server/session/session.h"

struct lobby {
    struct sessions *sessions;
    const struct settings *settings;
    const struct storage *storage;
    struct players *players;
    const struct listeners *listeners;
    struct games *games;
    struct waiting_line *line;
    struct hash_queue *hashers;
    struct worker *file_readers; /* For the names of local users. */
    struct subscriber subscriber;
    struct highlights highlights;
    uint64_t changed_contests; /* Since the last tick. A contest has the bit of its id, modulo 64. */
};

/* Once the rest is filled in. */
void lobby_subscribe(struct lobby *lobby, struct events *events);
void lobby_tick(struct lobby *lobby);

#endif
