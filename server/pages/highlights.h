/* What the lobby shows beside its menu. It is kept in memory for everyone, so that a first screen reads nothing. */
#ifndef SERVER_PAGES_HIGHLIGHTS_H
#define SERVER_PAGES_HIGHLIGHTS_H

#include "protocol/view/entries.h"
#include "scores/rankings.h"
#include "server/base/events.h"
#include "server/base/worker.h"

struct lobby;
struct session;

struct stored_highlights {
    struct entries scores, contest, news;
};

struct highlights {
    struct stored_highlights shown, being_read;
    struct job job;
    struct table_rules rules;
    bool is_current, is_reading;
    bool is_read_spoiled; /* The read under way may hold a score that has been removed since. */
};

void highlights_note_event(struct lobby *lobby, const struct server_event *event);
/* Reads them again if they may have changed. No screen is redrawn for that: it shows them with its next frame. */
void highlights_refresh(struct lobby *lobby);

/* For a page's `aside`. */
void highlights_list(struct session *session, struct entries *entries);

#endif
