/* What a session needs from the page that it is on: a menu, a question or a game. pages/ has the pages. */
#ifndef SERVER_SESSION_PAGE_H
#define SERVER_SESSION_PAGE_H

#include "protocol/view/view.h"

struct session;

struct page_status {
    bool busy;            /* It has not finished with the keys that it was given. */
    bool answering;       /* A frame is about to come, so nothing need be shown until then. */
    bool skips_non_ascii; /* In text too. */
    bool mid_command;     /* A count or a prefix has been typed, so the next step is no plain one. */
    int most_typed;       /* At a text prompt, how many characters it takes and shows. */
    const char *warning;  /* Shown in place of any notice, if not NULL. */
    int watchers;
};

/* It has either `draw` or `live`. Its functions are called from the loop, and may go to another page. */
struct page {
    void (*draw)(struct session *session, struct view *view);
    const struct view *(*live)(struct session *session); /* NULL while there is nothing to show yet. */
    /* Optional: gets ready for a key, and returns whether it can take one now. If not, it calls input_pump() later. */
    bool (*prepare)(struct session *session);
    void (*key)(struct session *session, int key);
    bool (*owns_command)(int command); /* Optional: whether it acts on that itself, in place of the game. */
    struct page_status (*status)(const struct session *session); /* Optional. */
    /* Optional: what goes beside a menu, if there is room. */
    void (*aside)(struct session *session, struct entries *entries);
    void (*leave)(struct session *session); /* Optional. */
    bool spectates;                         /* The view is someone else's, so no key is an answer to it. */
    bool plain;                             /* Printed so as to be read on any terminal. */
    bool shows_talk;
};

#endif
